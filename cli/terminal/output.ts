import { errorCode } from '../../server/engine/api/base.ts';
import { safeJson, sanitize, withoutRunnerCommand } from './sanitize.ts';
import { stylesToEscapes, withoutStyles } from './style.ts';

export interface Stream {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

const ERASE_LINE = '\r\x1b[K';

/** Both streams share one screen, so either erases the status line before it writes. */
let statusShownOn: Stream | undefined;

/** The one way to stdout or stderr. Every line is sanitized here, so callers may pass project text as it is. */
export class Output {
  readonly #stream: Stream;

  constructor(stream: Stream) {
    this.#stream = stream;
  }

  get isTerminal(): boolean {
    return this.#stream.isTTY === true && process.env.TERM !== 'dumb';
  }

  get hasColour(): boolean {
    return this.isTerminal && !process.env.NO_COLOR;
  }

  /** Infinity where the output is not a terminal. */
  get columns(): number {
    return this.#stream.isTTY ? this.#stream.columns || 80 : Infinity;
  }

  /** Prints a line, or several. A line end inside a line is shown as `\n`: split meant ones with `linesOf`. */
  print(lines: string | readonly string[] = ''): void {
    this.write((typeof lines === 'string' ? [lines] : lines).map((line) => `${this.format(line)}\n`).join(''));
  }

  /** With no indent it is one line, for a stream of values. */
  json(value: unknown, indent = 2): void {
    this.write(`${safeJson(value, indent)}\n`);
  }

  /** One line as `print` would write it. */
  format(line: string): string {
    return withoutRunnerCommand(this.hasColour ? stylesToEscapes(sanitize(line)) : sanitize(withoutStyles(line)));
  }

  /** Shows a passing line on a terminal, in place of the last one. It must fit the width. Empty erases it. */
  status(line: string): void {
    if (!this.isTerminal) return;
    this.write(this.format(line));
    if (line !== '') statusShownOn = this.#stream;
  }

  /** Writes text unchecked: only for what came from `format`, or holds nothing of the project's. */
  write(text: string): void {
    statusShownOn?.write(ERASE_LINE);
    statusShownOn = undefined;
    if (text !== '') this.#stream.write(text);
  }
}

function outputOn(stream: NodeJS.WriteStream): Output {
  stream.on('error', (error: Error) => {
    // A reader that has seen enough, such as `head`, is no failure. A full disk is.
    if (errorCode(error) === 'EPIPE' || errorCode(error) === 'EOF' || stream === process.stderr) return;
    process.stderr.write(`trismind-lsp: ${error.message}\n`);
    process.once('exit', () => {
      process.exitCode ||= 1;
    });
  });
  return new Output(stream);
}

export const stdout = outputOn(process.stdout);
export const stderr = outputOn(process.stderr);
