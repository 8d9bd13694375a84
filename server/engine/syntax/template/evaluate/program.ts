import { t } from '../../../base/language.ts';
import { LineIndex } from '../../../base/line-index.ts';
import type { Span } from '../../../base/text.ts';
import { parseTemplate } from '../analyze.ts';
import { EXTENSION_TAGS } from '../builtins.ts';
import { TemplateParser } from '../parser.ts';
import { textRunsIn } from '../plain-text.ts';
import type { NamedBlock, Statement } from '../tree.ts';
import { RenderStop, unsupported } from './stops.ts';
import { strip } from './text.ts';

/** A template that is ready to run. */
export class Program {
  readonly file: string;
  /** As Jinja reads it: every line ends in "\n", but for the last. */
  readonly text: string;
  readonly statements: readonly Statement[];
  readonly #lines: LineIndex;
  readonly #printed = new Map<Span, string>();

  constructor(file: string, written: string) {
    this.file = file;
    this.text = written.replace(/\r\n?/g, '\n').replace(/\n$/, '');
    this.#lines = new LineIndex(this.text);
    const parsed = parseTemplate(this.text);
    if (!(parsed instanceof TemplateParser)) throw this.locate(new RenderStop(parsed.code, parsed.message), parsed);
    this.statements = parsed.statements;
    for (const tag of parsed.extensions) {
      const extension = EXTENSION_TAGS.get(tag.name);
      this.at(tag, () =>
        unsupported(t(`the tag "${tag.name}", which needs ${extension}`, `需要 ${extension} 的标签 "${tag.name}"`)),
      );
    }
  }

  lineOf({ start }: Span): number {
    return this.#lines.positionAt(start).line + 1;
  }

  /** Whatever stops `work` is placed at the span, unless it has a place. */
  at<Result>(span: Span, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw error instanceof RenderStop ? this.locate(error, span) : error;
    }
  }

  locate(stop: RenderStop, span: Span): RenderStop {
    stop.place ??= { file: this.file, line: this.lineOf(span) };
    return stop;
  }

  /** What a `text` statement prints. */
  printedBy(statement: Span): string {
    const printed =
      this.#printed.get(statement) ??
      textRunsIn(this.text, statement)
        .map(({ start, end, trimsStart, trimsEnd }) => {
          const run = this.text.slice(start, end);
          return trimsStart || trimsEnd ? strip(run, trimsStart ? (trimsEnd ? 'both' : 'start') : 'end') : run;
        })
        .join('');
    this.#printed.set(statement, printed);
    return printed;
  }
}

/** At any depth. */
export function blocksIn(body: readonly Statement[]): NamedBlock[] {
  return body.flatMap((statement) => {
    if (statement.kind === 'if') return statement.branches.flatMap((branch) => blocksIn(branch.body));
    const inner =
      'body' in statement
        ? blocksIn(statement.kind === 'for' ? [...statement.body, ...statement.otherwise] : statement.body)
        : [];
    return statement.kind === 'block' ? [statement, ...inner] : inner;
  });
}
