import { isDeepStrictEqual } from 'node:util';
import { t } from '../../base/language.ts';
import { lineEndOf, type TextEdit } from '../../base/text.ts';
import { changeOf } from '../../base/change.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Project } from '../../model/project.ts';
import { lineIndexOf } from '../../check/silencing.ts';
import type { Proposal } from './fix.ts';
import { templateUsersOf } from '../../model/fragments.ts';

const MARK = 'trismind-ignore:';
const CODES_OF_COMMENT = /(?:#|<!--)[ \t]{0,20}trismind-ignore:[ \t]*[a-z][a-z-]*(?<!-)(?:,[ \t]*[a-z][a-z-]*(?<!-))*/;
const ONLY_A_COMMENT = /^\s*(?:#|<!--.*-->\s*$)/;

/** Only in a file that parses: elsewhere nothing shows that the comment is one, and silence would hide every fault. */
export function silence(project: Project, diagnostic: Diagnostic): Proposal | undefined {
  const { file, code } = diagnostic;
  const before = project.store.text(file);
  if (before === undefined || !project.facts(file).parsed) return undefined;
  const keepsMeaning = (edit: TextEdit): boolean => {
    const after = project.after(changeOf({ edits: [{ path: file, before, edits: [edit] }] }));
    return isDeepStrictEqual(meaningOf(project, file), meaningOf(after, file));
  };
  const edit = commentEdits(project, diagnostic, before).find(keepsMeaning);
  const title = t(`Ignore ${code} on this line`, `在此行忽略 ${code}`);
  return edit && { id: 'ignore', title, plan: (mending) => mending.editText(file, edit) };
}

function meaningOf(project: Project, file: string): unknown {
  const { parsed, view, references, python } = project.facts(file);
  return [
    parsed,
    view?.written,
    references.map(({ target }) => target),
    python?.functions.map(({ docstring }) => docstring),
  ];
}

/** The places for the code, best first: in a comment that is there, at the end of the line, on a line above. */
function commentEdits(project: Project, { file, code, start }: Diagnostic, text: string): TextEdit[] {
  const lines = lineIndexOf(project, file);
  const { line } = lines.positionAt(start);
  const [own, above] = [lines.line(line), lines.line(Math.max(0, line - 1))];
  const [ownText, aboveText] = [text.slice(own.start, own.end), text.slice(above.start, above.end)];
  const insert = (at: number, inserted: string): TextEdit => ({ start: at, end: at, text: inserted });
  const joining = (lineStart: number, lineText: string): TextEdit[] => {
    const found = CODES_OF_COMMENT.exec(lineText);
    return found ? [insert(lineStart + found.index + found[0].length, `, ${code}`)] : [];
  };

  const { yamlSpan } = project.facts(file);
  const isMarkdown = file.endsWith('.md') && !(yamlSpan && yamlSpan.start <= start && start < yamlSpan.end);
  const isTemplate = templateUsersOf(project, file).length > 0;
  const isPython = file.endsWith('.py');
  const comment = isMarkdown ? `<!-- ${MARK} ${code} -->` : isTemplate ? `{# ${MARK} ${code} #}` : `# ${MARK} ${code}`;
  const words = ownText.trimEnd();
  const indent = /^[ \t]*/.exec(ownText)?.[0] ?? '';
  // Such a line may be a shebang or a modeline, or end inside a string.
  const takesComment = isMarkdown || !(words.trimStart().startsWith('#') || (isPython && /"""|'''|\\$/.test(words)));
  const gap = words === '' ? '' : isPython ? '  ' : ' ';
  return [
    ...joining(own.start, ownText),
    ...(line > 0 && ONLY_A_COMMENT.test(aboveText) ? joining(above.start, aboveText) : []),
    ...(takesComment ? [insert(own.start + words.length, gap + comment)] : []),
    ...(ownText.startsWith('#!') ? [] : [insert(own.start, indent + comment + lineEndOf(text))]),
  ];
}
