import { commands, Location, Position, Range, Uri, window } from 'vscode';
import type * as lsp from 'vscode-languageclient';
import { isFolderKind, plural, type Report, t } from '../../../server/engine/api/base.ts';
import { describeTally } from '../faults.ts';
import { withoutLinks } from '../messages.ts';
import type { Services } from '../services.ts';
import { abilityAt, type Aim, pickId, placeOf } from './ask.ts';

export async function validate(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  if (!place) return;
  const { project, kind, id } = place;
  const target = kind && id !== undefined && isFolderKind(kind) ? `${kind}.${id}` : kind;
  const { summary } = await services.server.ask<Report>('trismind.validate', {
    root: project.root,
    targets: target ? [target] : [],
  });
  const [subject, faults, { successful }] = [withoutLinks(target ?? project.name), describeTally(summary), summary];
  if (faults === '') {
    void window.showInformationMessage(
      t(`${subject}: ${plural(successful, 'check')} passed.`, `${subject}：${successful} 项检查通过。`),
    );
  } else {
    void window.showWarningMessage(t(`${subject}: ${faults}.`, `${subject}：${faults}。`));
    await commands.executeCommand('workbench.actions.view.problems');
  }
}

export async function showGraph(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  const ability = place && (abilityAt(place) ?? (await pickId(services, place.project, 'ability')));
  if (place && ability !== undefined) await services.graph.show(place.project, ability);
}

/** VS Code's own command takes only its own classes. */
export async function showReferences(
  _services: Services,
  uri: string,
  position: lsp.Position,
  locations: readonly lsp.Location[],
): Promise<void> {
  const at = ({ line, character }: lsp.Position): Position => new Position(line, character);
  const places = locations.map(
    ({ uri, range }) => new Location(Uri.parse(uri), new Range(at(range.start), at(range.end))),
  );
  await commands.executeCommand('editor.action.showReferences', Uri.parse(uri), at(position), places);
}
