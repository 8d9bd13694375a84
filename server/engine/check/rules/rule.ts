import type { Phrase } from '../../base/language.ts';
import type { Severity } from '../../model/diagnostic.ts';

/**
 * Files by path, laid over a small valid project in which tests run each example.
 * What cannot be shown as a file's text is described instead.
 */
export type Example = Readonly<Record<string, string>> | Phrase;

/** Sets of rules that are off by default, and that `--with` or the settings turn on by one name. */
export const RULE_GROUPS = ['audit', 'unused'] as const;

/** A rule's documentation: the source of `explain` and of the rule reference. */
export interface Rule<Code extends string = string> {
  readonly code: Code;
  readonly level: Severity;
  readonly group?: (typeof RULE_GROUPS)[number];
  /** Off by default, as is every rule of a group. */
  readonly optIn?: true;
  /** Whether TrisMind's manual asks for it, or this project inferred it. */
  readonly origin: 'manual' | 'inferred';
  /** What is wrong. */
  readonly summary: Phrase;
  readonly why: Phrase;
  readonly failing: Example;
  readonly fixed: Example;
}

export function defineRule<const Code extends string>(rule: Rule<Code>): Rule<Code> {
  return rule;
}

export function isOptIn({ group, optIn }: Rule): boolean {
  return optIn ?? group !== undefined;
}

export const EXAMPLE_ABILITY = 'abilities/general/ability.yaml';
export const EXAMPLE_NODE_FOLDER = 'abilities/general/nodes/respond';
export const EXAMPLE_NODE = `${EXAMPLE_NODE_FOLDER}/node.yaml`;
export const EXAMPLE_SKILL = 'skills/parse_intent/SKILL.md';
export const EXAMPLE_TOOL = 'tools/local/weather/tool.py';
export const EXAMPLE_SERVER = 'tools/mcp/github/config.yaml';

/** The usual pair of examples: one file, whose text differs only in one part. */
export function mend(
  path: string,
  text: (part: string) => string,
  wrong: string,
  right: string,
): Pick<Rule, 'failing' | 'fixed'> {
  return { failing: { [path]: text(wrong) }, fixed: { [path]: text(right) } };
}

export function exampleSkill(body: string, name = 'parse_intent'): string {
  return `---\nname: ${name}\ndescription: Finds what the user wants.\n---\n\n${body}\n`;
}
