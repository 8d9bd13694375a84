import { memoized, type Project } from './project.ts';
import { ALL_TOOLS, splitMember, toolSymbol, type Reference, standsIn } from './reference.ts';
import { type Field, POLICY } from './fields.ts';
import { viewOf } from './views.ts';

/** Strictest first. */
export const CONTROLS = ['deny', 'ask', 'allow'] as const;
export type Control = (typeof CONTROLS)[number];

export interface Decision {
  readonly control: Control;
  /** The value in the Policy that decides it; absent when the Policy is silent. */
  readonly field: Field<string> | undefined;
}

/** The strictest list entry for each name. */
const strictestEntries = memoized((project) => {
  const policy = viewOf(project, 'policy');
  const entries = new Map<unknown, Decision>();
  for (const control of CONTROLS) {
    const list = POLICY.tools[control];
    for (const [index, name] of (policy.get(list) ?? []).entries()) {
      if (!entries.has(name)) entries.set(name, { control, field: list.at(index) });
    }
  }
  return entries;
});

export function isStricter(a: Control, b: Control): boolean {
  return CONTROLS.indexOf(a) < CONTROLS.indexOf(b);
}

/** The strictest list entry that matches a tool: its own, or its server's `/*`. */
export function listedDecision(project: Project, tool: string): Decision | undefined {
  const entries = strictestEntries(project);
  const symbol = toolSymbol(tool);
  const own = entries.get(tool);
  const wide = symbol.kind === 'mcp-tool' ? entries.get(`${splitMember(symbol).owner}/${ALL_TOOLS}`) : undefined;
  return own && !(wide && isStricter(wide.control, own.control)) ? own : wide;
}

/**
 * The control for a tool, or `undefined` while the Policy is broken.
 * The manual gives no order: whatever shows the result must say that the order is assumed.
 */
export function decisionFor(project: Project, tool: string): Decision | undefined {
  const policy = viewOf(project, 'policy');
  if (!policy.parsed) return undefined;
  const listed = listedDecision(project, tool);
  if (listed) return listed;
  const family = toolSymbol(tool).kind === 'tool' ? 'local' : 'mcp';
  for (const field of [POLICY.permissions.tools[family], POLICY.tools.default_control]) {
    const control = CONTROLS.find((candidate) => candidate === policy.get(field));
    if (control) return { control, field };
  }
  return { control: 'ask', field: undefined };
}

/** The list of the Policy that a reference stands in. */
export function controlListOf(reference: Reference): Control | undefined {
  return CONTROLS.find((control) => standsIn(reference, POLICY.tools[control]));
}

/** The dotted key, in the project's spelling, of what decides. */
export function decidingKeyOf(project: Project, field: Field): string {
  return viewOf(project, 'policy')
    .pathOf(field)
    .filter((step) => typeof step === 'string')
    .join('.');
}

/** What the Policy calls the list of a control: its key, or the value that its entries have. */
export function controlListNameOf(project: Project, control: Control): string {
  return project.spellingOf('policy').keyOf(POLICY.tools[control]);
}
