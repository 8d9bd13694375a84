import { nameOf } from '../../base/paths.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { folderOf, mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { Reference } from '../../model/reference.ts';

// A code span stands as one backtick in the sentences that these are tried on.
const EXAMPLE_BEFORE =
  /\b(?:for (?:example|instance)|such as|e\.g\b|like `)|^\W*examples?\W{0,3}:|例如|比如|譬如|诸如|如 ?`|示例\W{0,3}[:：]/i;
const NOT_YET = /\b(?:would|could|might|pending|planned|TODO)\b|待补充|计划中/i;
const OUTPUT_BEFORE =
  /(?:\b(?:sav|writ|stor|export|output|download|generat)\w*\b.*\b(?:to|into|as)\b[^`]{0,20}|\b(?:creates?|generates?|produces?|writes?) (?:an? )?|(?:保存|写入|输出|导出|生成|创建)[^，,`]{0,8})$/i;
const ELSEWHERE =
  /\b(?:repo|repository|codebase|upstream|(?:your|user's|target) project|project(?:'s| root)|(?:this|the) plugin)\b|` skill's|仓库|项目根目录|(?:用户|你)的?项目/i;
/** As in "`other-skill`'s `references/a.md`". */
const OWNER_BEFORE = /`(?:['’]s|\W{1,3}its| ?的) ?$/;
const EXAMPLES_HEADING = /^examples?\b|^示例|^例子/i;
const STAND_IN = /^(?:\.|(?:foo|bar|baz|xxx|file_?name\.|your[-_]|my[-_]))/;
/** No file of these folders lacks an extension, so this names a command or a page. */
const PAGE_NAME = /^(?:\.\/)?(?:assets|references)\/[^./]+$/;
/** Such a Skill works in a checkout of something else. */
const CHECKOUT = /\b(?:git clone|(?:local|a|the) (?:clone|checkout) of|clon(?:es?|ed) (?:the|a) repo)|克隆/i;
const FEWEST_FOR_A_HABIT = 3;
const REACH = 400;
const LIST_REACH = 2000;
/** A line break ends a sentence only beside a blank line, a heading, a list item, a table's row or a bold label. */
const SENTENCE_END =
  /(?<!e\.g)[.!?]\s+(?=[A-Z])|[。！？]|\n[ \t\r]*\n|^#.*\n|\n(?=[ \t]*(?:[#|>]|\*\*|[-*+] |\d+[.)] ))/m;

/** The line that opens, with a colon, the list or table around `offset`. */
function leadInOf(text: string, offset: number): string {
  const lines = text.slice(Math.max(offset - LIST_REACH, 0), offset).split('\n');
  const isItem = (line = ''): boolean => /^\s*(?:\||[-*+] )/.test(line);
  const above = isItem(lines.at(-1)) ? (lines.findLast((line) => !isItem(line) && line.trim() !== '') ?? '') : '';
  return /[:：]\s*$/.test(above) ? above : '';
}

function isIllustrative(text: string, { start, end, name, site }: Reference): boolean {
  const sentences = (from: number, to: number): string[] =>
    text
      .slice(Math.max(from, 0), to)
      .replaceAll('\r\n', '\n')
      .replace(/`[^`\n]*`/g, '`')
      .split(SENTENCE_END)
      .map((each) => each.replace(/\s+/g, ' '));
  const before = sentences(start - REACH, start - 1).at(-1) ?? '';
  const sentence = `${before}\`${sentences(end + 1, end + REACH)[0]}`;
  return (
    EXAMPLE_BEFORE.test(`${before}\``) ||
    OUTPUT_BEFORE.test(before) ||
    OWNER_BEFORE.test(before) ||
    NOT_YET.test(sentence) ||
    ELSEWHERE.test(sentence) ||
    PAGE_NAME.test(name) ||
    STAND_IN.test(nameOf(name)) ||
    ELSEWHERE.test(leadInOf(text, start)) ||
    (site.form === 'code' && EXAMPLES_HEADING.test(site.code.headings.at(-1) ?? ''))
  );
}

/** A page's name is no miss of the same name in another folder. */
const isNearMiss = (name: string, suggestions: readonly string[]): boolean =>
  suggestions.some((each) => !PAGE_NAME.test(name) || nameOf(each) !== nameOf(name));

/** Drops each missing file that a `SKILL.md` does not claim to hold. A near miss of a file that it has always stays. */
export function withoutExamplePaths(project: Project, skill: Resource, diagnostics: Diagnostic[]): Diagnostic[] {
  const doubtful = diagnostics.flatMap(({ code, reference, suggestions = [] }) =>
    code === 'file-mention-missing' && reference && !isNearMiss(reference.name, suggestions) ? reference : [],
  );
  if (doubtful.length === 0) return diagnostics;
  const text = project.store.text(mainFileOf(skill)) ?? '';
  const examples = new Set(doubtful.filter((mention) => isIllustrative(text, mention)).map(({ name }) => name));
  // A Skill about writing Skills gives example after example, and does not say so each time.
  const paths = new Set(doubtful.map(({ name }) => name));
  const isHabit = examples.size >= FEWEST_FOR_A_HABIT && examples.size > paths.size / 2;
  const inCheckout = CHECKOUT.test(text);
  const { entries } = project.store.list(folderOf(skill));
  const isForeign = (name: string): boolean =>
    (inCheckout || !/\.\w+$/.test(name)) && !entries.has(/\w+/.exec(name)?.[0] ?? '');
  const dropped = new Set(doubtful.filter(({ name }) => isHabit || examples.has(name) || isForeign(name)));
  return diagnostics.filter(({ reference }) => !reference || !dropped.has(reference));
}
