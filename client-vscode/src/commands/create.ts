import { commands, Uri } from 'vscode';
import { type FolderKind, t } from '../../../server/engine/api/base.ts';
import { mainFileOf } from '../../../server/engine/api/index.ts';
import { KINDS } from '../kinds.ts';
import type { Place } from '../place.ts';
import { uriIn } from '../projects.ts';
import type { Services } from '../services.ts';
import { runCommand } from '../writes/commit.ts';
import { abilityAt, type Aim, askName, folderKindAt, pickId, pickKind, placeOf } from './ask.ts';
import { askKnowledgeSource, askMcpConfig } from './sources.ts';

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
  const name = await askName(title, kind);
  if (name === undefined) return;
  const id = ability ? `${ability}/${name}` : name;
  if (await createWithSource(services, { root: project.root, kind, id })) {
    await commands.executeCommand('vscode.open', uriIn(project, mainFileOf({ kind, id })), { preview: false });
  }
}

/** On an Ability, a Node; on anything else, one more of its kind. */
function kindToCreateAt(place: Place): FolderKind | undefined {
  return abilityAt(place) === undefined ? folderKindAt(place) : 'node';
}

/** Knowledge and MCP servers need more than an id. Says whether the resource was created. */
export async function createWithSource(
  services: Services,
  { root, kind, id }: { root: string; kind: FolderKind; id: string },
): Promise<boolean> {
  const source =
    kind === 'knowledge' ? await askKnowledgeSource(Uri.parse(root), id) : kind === 'mcp' ? await askMcpConfig(id) : {};
  return (
    source !== undefined && (await runCommand(services, 'trismind.create', { root, kind, id, ...source })) !== undefined
  );
}
