import { t } from '../base/language.ts';
import { didYouMean } from '../base/near-miss.ts';
import { Refusal } from '../base/refusal.ts';
import { quoted } from '../base/text.ts';
import { type Control, decisionFor, listedDecision, decidingKeyOf } from '../model/controls.ts';
import { rangeOf } from '../check/findings.ts';
import { POLICY_FILE } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import { splitMember, toolSymbol } from '../model/reference.ts';
import { suggestionsFor } from '../model/resolve.ts';
import { hasResource } from '../model/resources.ts';
import { existenceOf } from '../model/symbols.ts';
import { requireResource } from '../model/require.ts';
import { requireParsed } from '../refactor/manage/broken-files.ts';
import { controlCaveatOf } from '../model/unread.ts';
import { viewOf } from '../model/views.ts';
import { POLICY } from '../model/fields.ts';
import { toData } from '../syntax/yaml/navigate.ts';

/** `key`, `value`, `file` and `line` are of what decides, and null when the Policy is silent. */
export interface PolicyExplanation {
  readonly tool: string;
  readonly control: Control;
  readonly key: string | null;
  readonly value: string | null;
  readonly file: string | null;
  readonly line: number | null;
  /** Says that the order of the rules is assumed. */
  readonly note: string;
  /** Only when a key of the Policy that is not understood names the tool. */
  readonly caveat?: string;
}

/** The tool may be named in our notation or the Policy's. */
export function explainControl(project: Project, given: string): PolicyExplanation {
  const isOurs = existenceOf(project, toolSymbol(given)) !== 'missing';
  const tool = isOurs ? given : project.spellingOf('policy').notation.read('tool', given);
  requireParsed(project, [POLICY_FILE]);
  requireTool(project, tool);
  const { control, field } = decisionFor(project, tool) ?? { control: 'ask' };
  const policy = viewOf(project, 'policy');
  const [family, fallback] = [POLICY.permissions.tools, POLICY.tools.default_control].map((each) =>
    policy.spelling.nameOf(each),
  );
  const note = t(
    `The order is assumed, as the manual gives none: the strictest list entry, then ${family}, then ${fallback}, then ask.`,
    `手册没有规定顺序，这里假定为：最严格的列表条目，其次 ${family}，再次 ${fallback}，最后是 ask。`,
  );
  const caveat = controlCaveatOf(project, tool);
  const notes = { note, ...(caveat && { caveat }) };
  if (!field) return { tool, control, key: null, value: null, file: null, line: null, ...notes };
  const { file, line } = rangeOf(project, policy.valueLocation(field));
  return {
    tool,
    control,
    key: decidingKeyOf(project, field),
    value: String(toData(policy.nodeOf(field))),
    file,
    line,
    ...notes,
  };
}

/** The Policy may name a tool that is not there now. Any other unknown name is a slip. */
function requireTool(project: Project, tool: string): void {
  const symbol = toolSymbol(tool);
  const listed = listedDecision(project, tool);
  if (
    existenceOf(project, symbol) !== 'missing' ||
    (listed?.field && viewOf(project, 'policy').get(listed.field) === tool)
  )
    return;
  if (symbol.kind === 'tool' && !hasResource(project, { kind: 'mcp', id: tool }))
    requireResource(project, 'tool', tool);
  const { owner, name } = splitMember({ kind: 'mcp-tool', id: tool });
  requireResource(project, 'mcp', owner);
  const near = name === '' ? ['*'] : suggestionsFor(project, symbol, name);
  throw new Refusal(
    'not-found',
    t(`There is no tool ${quoted(tool)}.`, `没有名为 ${quoted(tool)} 的工具。`) +
      didYouMean(near.map((found) => `${owner}/${found}`)),
  );
}
