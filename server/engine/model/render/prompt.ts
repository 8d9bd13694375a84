import { commandFor } from '../../base/advice.ts';
import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { applyEdits, type Span } from '../../base/text.ts';
import { MASK, secretSpans } from '../../secrets/redact.ts';
import { Program } from '../../syntax/template/evaluate/program.ts';
import { type Rendering, renderTemplate } from '../../syntax/template/evaluate/render.ts';
import { RenderStop, withMeter } from '../../syntax/template/evaluate/stops.ts';
import { nextTag } from '../../syntax/template/lexer.ts';
import type { Tag } from '../../syntax/template/tokens.ts';
import { promptFileOf } from '../fragments.ts';
import { CONFIG_FILE, mainFileOf, type Resource } from '../layout.ts';
import { memoized, type Project } from '../project.ts';
import { markdownConflicts } from '../readers/markdown.ts';
import { idsOf } from '../resources.ts';
import { lookUpTemplate, whyNotRead } from '../template-lookup.ts';
import { type Given, type Names, namesFor } from './names.ts';
import { MAX_FILE_BYTES } from '../../base/limits.ts';
import { tooLargeTemplate } from '../readers/prompt.ts';

export interface RenderedPrompt extends Omit<Names, 'values'>, Omit<Rendering, 'pieces'> {
  readonly text: string;
  /** What each template printed: the prompt first, then the fragments that were loaded. */
  readonly byFile: ReadonlyMap<string, string>;
}

function broken(file: string): RenderStop {
  return new RenderStop(
    'file-broken',
    t(
      `${file} is missing or cannot be read. Run ${commandFor('validate')} to see why.`,
      `${file} 不存在或无法读取。请运行 ${commandFor('validate')} 查看原因。`,
    ),
  );
}

/** `token: {{ inputs.token }}` looks like a secret too, so within a tag only the inside of a string is masked. */
function withoutSecrets(text: string, secrets: readonly Span[]): string {
  let tag: Tag | undefined = secrets.length > 0 ? nextTag(text, 0) : undefined;
  const literal = secrets.filter(({ start, end }) => {
    while (tag && tag.end <= start) tag = nextTag(text, tag.end);
    return (
      !tag ||
      end <= tag.start ||
      tag.tokens.some((token) => token.type === 'string' && token.start < start && end < token.end)
    );
  });
  return applyEdits(
    text,
    literal.map((span) => ({ ...span, text: text.slice(span.start, span.end).replace(/\S[^\r\n]*/g, MASK) })),
  );
}

const programOf = memoized((project, file): Program | RenderStop => {
  const text = project.store.text(file);
  if (text !== undefined && text.length > MAX_FILE_BYTES)
    return new RenderStop('limit-exceeded', `${file}: ${tooLargeTemplate()}`);
  const secrets = text === undefined ? undefined : secretSpans(file, text);
  if (text === undefined || !secrets || markdownConflicts(text).length > 0) return broken(file);
  try {
    return new Program(file, withoutSecrets(text, secrets));
  } catch (error) {
    if (error instanceof RenderStop) return error;
    throw error;
  }
});

/** The text of a Node's prompt, or of the system prompt. It refuses what it cannot render as Jinja2 would. */
export function renderPrompt(project: Project, resource: Resource, given: Given = {}): RenderedPrompt {
  const files = new Set<string>();
  const open = (file: string): Program => {
    const program = programOf(project, file);
    if (program instanceof RenderStop)
      throw Object.assign(new RenderStop(program.code, program.message), { place: program.place });
    files.add(file);
    return program;
  };
  const load = (from: string, name: string): Program | undefined => {
    const { status, path } = lookUpTemplate(project, from, name);
    if (status === 'outside' || status === 'hidden') throw new RenderStop('path-escape', whyNotRead(status, name));
    return status === 'found' ? open(path) : undefined;
  };
  try {
    const declaring =
      resource.kind === 'node' ? [resource] : idsOf(project, 'ability').map((id) => ({ kind: 'ability', id }) as const);
    const unread = [CONFIG_FILE, ...declaring.map(mainFileOf)].find((file) => !project.facts(file).parsed);
    if (unread !== undefined) throw broken(unread);
    const program = open(promptFileOf(project, resource) ?? '');
    const { values, ...names } = withMeter(() => namesFor(project, resource, given));
    const { pieces, ...notes } = renderTemplate(program, values, load);
    const printed = groupBy(pieces, ({ file }) => file);
    const textOf = (own: typeof pieces = []): string => own.map(({ text }) => text).join('');
    return {
      text: textOf(pieces),
      byFile: new Map([...files].map((file) => [file, textOf(printed.get(file))])),
      ...notes,
      ...names,
    };
  } catch (error) {
    if (!(error instanceof RenderStop)) throw error;
    throw new Refusal(error.code, (error.place ? `${error.place.file}:${error.place.line}: ` : '') + error.message);
  }
}
