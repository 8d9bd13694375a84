import type { Host } from '../../base/host.ts';
import { t } from '../../base/language.ts';
import type { Report, Validation } from '../../base/report.ts';
import type { Location } from '../../base/text.ts';
import { toolsOfNode } from '../../model/access.ts';
import type { Control } from '../../model/controls.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { Permission } from '../../model/python-effects.ts';
import type { Check } from '../../model/resource-type.ts';
import { permissionsOfTool } from '../../model/tool-permissions.ts';
import { controlCaveatOf } from '../../model/unread.ts';
import { unreadAccessOf } from '../../model/unread-access.ts';
import { viewOf } from '../../model/views.ts';
import { rangeOf } from '../findings.ts';
import { type CheckOutcome, checkResource } from '../resource.ts';
import { checkLayoutFolders } from '../rules/files.ts';
import { ruleOf } from '../rules/index.ts';
import { checkToolList } from '../rules/mcp.ts';
import { referenceCheck } from '../rules/reference-check.ts';
import { unreadCheck } from '../rules/unread.ts';
import { type ValidateOptions, validate } from '../validate/validate.ts';
import { type EnvironmentVariable, environmentOf } from './environment.ts';

/** One tool of one Node. `file` and `line` are of the grant. */
export interface AccessRow {
  readonly node: string;
  readonly tool: string;
  /** Null while the Policy cannot be read. */
  readonly control: Control | null;
  readonly permissions: readonly Permission[];
  readonly inferred?: true;
  /** The grant's owner and the name in it: `ability general: github/*`. */
  readonly via: string;
  readonly file: string;
  readonly line: number;
  /** The line of the Policy that decides the control, unless the Policy is silent. */
  readonly policyLine?: number;
  /** Only when a key of the Policy that is not understood names the tool. */
  readonly caveat?: string;
}

/** The public JSON of `audit`. */
export interface AuditReport extends Report {
  readonly access: readonly AccessRow[];
  readonly environment: readonly EnvironmentVariable[];
  /** Says what the audit cannot know. */
  readonly note: string;
}

export interface Audit extends Validation {
  readonly report: AuditReport;
}

const ASKED = ['audit'];
const placeKey = ({ file, start }: Location): string => `${file}:${start}`;
const isOfAudit = ({ code }: { readonly code: string }): boolean => ruleOf(code)?.group === 'audit';
const isNeeded = (check: Check): boolean =>
  check.onlyFor?.some(isOfAudit) ??
  (check === unreadCheck || check.run === checkToolList || check.run === checkLayoutFolders);

export async function audit(
  project: Project,
  options: Pick<ValidateOptions, 'strict' | 'maxWarnings' | 'withoutOld'> = {},
  host: Host = {},
): Promise<Audit> {
  const access: AccessRow[] = [];
  const outcomesOf = (resource: Resource): CheckOutcome[] => {
    if (resource.kind === 'node') for (const row of rowsOf(project, resource.id)) access.push(row);
    const unread = new Set(unreadAccessOf(project, resource).map(placeKey));
    const isKept = (found: Diagnostic): boolean =>
      isOfAudit(found) || blindsAudit(project, resource, found) || unread.has(placeKey(found));
    const isWanted = (check: Check): boolean => isNeeded(check) || (check === referenceCheck && unread.size > 0);
    return checkResource(project, resource, ASKED, isWanted).map(({ label, diagnostics }) => ({
      label,
      diagnostics: diagnostics?.filter(isKept),
    }));
  };
  const validation = await validate(project, { ...options, with: ASKED, outcomesOf }, host);
  const note = t(
    "The order in which the Policy's entries apply is assumed. Permissions are as declared, or inferred from a Tool's code: nothing was run to check them.",
    'Policy 各条目的生效顺序是假定的。权限以声明为准，或由 Tool 的代码推断：没有运行任何代码来核实。',
  );
  return { ...validation, report: { ...validation.report, access, environment: environmentOf(project), note } };
}

const DECIDING_KINDS = new Set(['ability', 'node', 'policy', 'mcp', 'tool', 'settings']);

/** An ordinary fault that may hide a grant, a control, a permission or a prompt's text. The audit must not pass over it. */
function blindsAudit(project: Project, resource: Resource, { code, file }: Diagnostic): boolean {
  const decides = DECIDING_KINDS.has(resource.kind) && file === mainFileOf(resource);
  if (code === 'file-missing' || code === 'schema' || code === 'mcp-permissions' || code === 'unread-key')
    return decides;
  // All of a Skill's text is searched, whatever its frontmatter is like.
  return !project.facts(file).parsed && (resource.kind !== 'skill' || project.store.text(file) === undefined);
}

function rowsOf(project: Project, node: string): AccessRow[] {
  return toolsOfNode(project, node).map(({ id, decision, owner, reference }) => {
    const { permissions, basis } = permissionsOfTool(project, id);
    const { file, line } = rangeOf(project, reference);
    const field = decision?.field;
    const caveat = controlCaveatOf(project, id);
    return {
      node,
      tool: id,
      control: decision?.control ?? null,
      permissions,
      ...(basis === 'inferred' && { inferred: true as const }),
      via: `${owner.kind} ${owner.id}: ${reference.site.written}`,
      file,
      line,
      ...(field && { policyLine: rangeOf(project, viewOf(project, 'policy').valueLocation(field)).line }),
      ...(caveat && { caveat }),
    };
  });
}
