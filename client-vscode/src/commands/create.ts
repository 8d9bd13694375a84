import { Uri } from 'vscode';
import { type FolderKind, isScaffoldedKind, t } from '../../../server/engine/api/base.ts';
import { mainFileOf } from '../../../server/engine/api/index.ts';
import type { ResultOf } from '../../../server/engine/api/operations.ts';
import { KINDS } from '../kinds.ts';
import { openPlace } from '../open.ts';
import type { Place } from '../place.ts';
import type { Services } from '../services.ts';
import { type Argument, runCommand } from '../writes/commit.ts';
import { refusalCodeOf } from '../writes/unsaved.ts';
import { abilityAt, type Aim, askText, folderKindAt, idQuestion, pickId, pickKind, placeOf } from './ask.ts';
import { askKnowledgeSource, askMcpConfig } from './sources.ts';

type Wanted = { readonly root: string; readonly kind: FolderKind; readonly id: string };

export async function newResource(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  const kind = place && (kindToCreateAt(place) ?? (await pickKind()));
  if (!place || !kind) return;
  const { project } = place;
  const ability = kind === 'node' ? (abilityAt(place) ?? (await pickId(services, project, 'ability'))) : '';
  if (ability === undefined) return;
  const { label } = KINDS[kind];
  const title = ability
    ? t(`Id of the new Node in ${ability}`, `${ability} 中新 Node 的 id`)
    : t(`Id of the new ${label}`, `新 ${label} 的 id`);
  const wanted = await askText(idQuestion(title, kind), (name) =>
    withUsableId(services, { root: project.root, kind, id: ability ? `${ability}/${name}` : name }),
  );
  if (wanted) await createWithSource(services, wanted);
}

/** On an Ability, a Node; on anything else, one more of its kind. */
function kindToCreateAt(place: Place): FolderKind | undefined {
  return abilityAt(place) === undefined ? folderKindAt(place) : 'node';
}

/** The engine judges the id before the source, so a dry run can do without the real one. */
async function withUsableId({ server }: Services, wanted: Wanted): Promise<Wanted> {
  const standIn = { mcp: { config: {} }, knowledge: { path: '.' } };
  const source = isScaffoldedKind(wanted.kind) ? {} : standIn[wanted.kind];
  await server.ask('trismind.create', { ...wanted, ...source, dryRun: true }).catch((error: unknown) => {
    if (refusalCodeOf(error)?.startsWith('id-')) throw error;
  });
  return wanted;
}

/** Knowledge and MCP servers need more than an id. */
export async function createWithSource(services: Services, wanted: Wanted): Promise<void> {
  const { root, kind, id } = wanted;
  const check = (source: object): Promise<unknown> =>
    runCommand(services, 'trismind.create', { ...wanted, ...source, dryRun: true });
  const source =
    kind === 'knowledge'
      ? await askKnowledgeSource(Uri.parse(root), id)
      : kind === 'mcp'
        ? await askMcpConfig(id, check)
        : {};
  if (source) await create(services, { ...wanted, ...source });
}

/** Creates a resource, and opens it. */
export async function create(services: Services, argument: Argument): Promise<unknown> {
  const created = await runCommand<ResultOf<'create'>>(services, 'trismind.create', argument);
  const place = created && (await placeOf(services, argument));
  if (place) await openPlace(place.project, { file: mainFileOf(created) }, { preview: false });
  return created;
}
