name: Levelsmith
description: Check the levels of a tile game, and mark each finding on its line.
branding:
  icon: grid
  color: green
inputs:
  paths:
    description: Files and folders to check, one a line.
    default: .
  strict:
    description: Fail on warnings too, and if no level is found.
    default: "false"
  args:
    description: More flags for `levelsmith check`.
    default: ""
  sarif-file:
    description: Also write the findings to this file as SARIF.
    default: ""
  base:
    description: Summarise what the levels' changes since this commit did. By default, a pull request's base.
    default: ${{ github.event.pull_request.base.sha }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        # The job's later steps keep their own Python.
        update-environment: false
    - id: install
      name: Install Levelsmith
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # Outside GitHub's own images, this Python finds its shared library only through this variable.
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -m venv "$RUNNER_TEMP/levelsmith"
        bin="$RUNNER_TEMP/levelsmith/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/levelsmith/Scripts"
        "$bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
        echo "LEVELSMITH=$bin/levelsmith" >> "$GITHUB_ENV"
        echo "library-path=$LD_LIBRARY_PATH" >> "$GITHUB_OUTPUT"
    - name: Summarise the changes
      shell: bash
      env:
        LD_LIBRARY_PATH: ${{ steps.install.outputs.library-path }}
        PATHS: ${{ inputs.paths }}
        BASE: ${{ inputs.base }}
      run: |
        [ -n "$BASE" ] || exit 0
        # A checkout is shallow by default, and then lacks the base.
        git cat-file -e --end-of-options "$BASE" 2> /dev/null ||
          git fetch --quiet --no-tags --depth=1 --end-of-options origin "$BASE" || true
        arguments=(--output-format markdown "--base=$BASE" --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        # The check decides whether the job fails.
        "$LEVELSMITH" diff "${arguments[@]}" >> "$GITHUB_STEP_SUMMARY" || true
    - name: Check the levels
      shell: bash
      # Inputs go through the environment, so that the shell never reads them as code.
      env:
        LD_LIBRARY_PATH: ${{ steps.install.outputs.library-path }}
        PATHS: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -a arguments <<< "${ARGS//$'\n'/ }"
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        if [ -n "$SARIF_FILE" ]; then
          "$LEVELSMITH" check --output-format sarif "${arguments[@]}" > "$SARIF_FILE" || [ $? -eq 1 ]
        fi
        "$LEVELSMITH" check --output-format github "${arguments[@]}"
