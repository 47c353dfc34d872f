/** The server's messages are written to follow "error: ", so they get their capital here. */
export function describe(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}

/** A notification makes a link of `[text](command:name)`, and messages quote levels and file names. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}
