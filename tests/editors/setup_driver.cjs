// Runs the extension's own server module outside VS Code, and prints what a user would have seen.
// Its arguments are the bundled module, the extension's folder, and the methods of `Server` to call in turn.
const { spawn } = require("node:child_process");
const Module = require("node:module");
const path = require("node:path");
const rpc = require("vscode-jsonrpc/node");

const [bundle, home, ...calls] = process.argv.slice(2);
const say = (event) => console.log(JSON.stringify(event));

const show = async (message, ...buttons) => say({ message, buttons: buttons.map((each) => each.title) });
const vscode = {
  EventEmitter: rpc.Emitter,
  ProgressLocation: {},
  Uri: { parse: String, file: String },
  window: {
    showErrorMessage: show,
    showWarningMessage: show,
    withProgress: (_, work) => work({ report() {} }, rpc.CancellationToken.None),
  },
  workspace: { isTrusted: true, getConfiguration: () => ({ get: () => process.env.SETTING ?? "" }) },
};

// The real client needs all of VS Code. This one starts the program and talks to it, and does no more.
class LanguageClient {
  constructor(_id, _name, { command, args }) {
    this.start = async () => {
      this.process = spawn(command, args);
      this.connection = rpc.createMessageConnection(this.process.stdout, this.process.stdin);
      this.connection.listen();
      await this.sendRequest("initialize", { capabilities: {} });
    };
  }
  sendRequest = (method, params) => this.connection.sendRequest(method, params);
  dispose = async () => {
    this.process.kill();
    say({ stopped: true });
  };
  onNotification() {}
  onDidChangeState() {}
}

const standIns = { vscode, "vscode-languageclient/node": { LanguageClient, RevealOutputChannelOn: {} } };
const load = Module.prototype.require;
Module.prototype.require = function (name) {
  return standIns[name] ?? load.call(this, name);
};

async function main() {
  const { Server } = require(bundle);
  const context = {
    globalStorageUri: { fsPath: path.join(home, "storage") },
    asAbsolutePath: (name) => path.join(home, name),
  };
  const server = new Server(context, { info() {}, warn() {} });
  server.onDidStart((started) => say({ started }));
  for (const call of calls) {
    await server[call]().catch((error) => error.show());
  }
  say({ done: true });
  await server.stop();
}

main();
