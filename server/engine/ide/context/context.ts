import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { type Control, decisionFor } from '../../model/controls.ts';
import { rangeOf } from '../../check/findings.ts';
import type { Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { hasResource, idsOf } from '../../model/resources.ts';
import { requireResource } from '../../model/require.ts';
import { type Missing, needsOf } from './needs.ts';
import { inlined, type LeftOut } from './text.ts';
import { controlCaveatOf } from '../../model/unread.ts';
import { viewOf } from '../../model/views.ts';

export interface ContextFile {
  readonly file: string;
  readonly reason: string;
  /** In bytes. */
  readonly size: number;
  /** With `inline`, a file has one of these two. */
  readonly text?: string;
  readonly leftOut?: LeftOut;
}

export interface ToolControl {
  readonly tool: string;
  /** By the assumed order of the Policy's entries. */
  readonly control: Control;
  /** The line of the Policy that decides it; absent when the Policy is silent. */
  readonly line?: number;
  /** Only when a key of the Policy that is not understood names the tool. */
  readonly caveat?: string;
}

/** The public JSON of `context`. */
export interface WorkContext extends Resource<'ability' | 'node'> {
  readonly files: readonly ContextFile[];
  /** Empty while the Policy does not parse. */
  readonly controls: readonly ToolControl[];
  readonly missing: readonly Missing[];
}

export const DEFAULT_BUDGET = 40_000;
const MAX_REASONS = 3;

/** With a budget, in characters, the files come with their text. */
export function workContextOf(project: Project, id: string, budget?: number): WorkContext {
  const subject = requireSubject(project, id);
  const needs = needsOf(project, subject);
  const files = Array.from(needs.files, ([file, reasons]) => ({
    file,
    reason: joined([...reasons]),
    size: project.store.stamp(file).size,
  }));
  return {
    ...subject,
    files: budget === undefined ? files : withTexts(project, files, budget),
    controls: [...needs.tools].flatMap((tool) => controlOf(project, tool) ?? []),
    missing: needs.missing,
  };
}

function requireSubject(project: Project, id: string): Resource<'ability' | 'node'> {
  // For a Node's bare name, that refusal gives its addresses.
  const isNode =
    id.includes('/') ||
    (!hasResource(project, { kind: 'ability', id }) && idsOf(project, 'node').some((node) => nameOf(node) === id));
  return requireResource(project, isNode ? 'node' : 'ability', id);
}

function joined(reasons: readonly string[]): string {
  const more = reasons.length - MAX_REASONS;
  const shown = more > 0 ? [...reasons.slice(0, MAX_REASONS), t(`and ${more} more`, `另有 ${more} 项`)] : reasons;
  return shown.join(t('; ', '；'));
}

/** A file comes whole or not at all, and one that does not fit leaves the room to those after it. */
function withTexts(project: Project, files: readonly ContextFile[], budget: number): ContextFile[] {
  let room = budget;
  return files.map((file) => {
    const outcome = inlined(project, file.file, room);
    if ('text' in outcome) room -= outcome.text.length;
    return { ...file, ...outcome };
  });
}

function controlOf(project: Project, tool: string): ToolControl | undefined {
  const decision = decisionFor(project, tool);
  const caveat = controlCaveatOf(project, tool);
  const shown = decision && { tool, control: decision.control, ...(caveat && { caveat }) };
  if (!shown || !decision.field) return shown;
  return {
    ...shown,
    line: rangeOf(project, viewOf(project, 'policy').valueLocation(decision.field)).line,
  };
}
