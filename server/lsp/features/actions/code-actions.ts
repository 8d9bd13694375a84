import {
  type CancellationToken,
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Command,
} from 'vscode-languageserver';
import { lineAround, nameOf, parentOf, plural, type Span, t } from '../../../engine/api/base.ts';
import { fixesFor, mayFollowRename, planAutomaticFixes } from '../../../engine/api/editor.ts';
import { checkersOf, diagnosticsOf, type Finding, mainFileOf, resourceAt } from '../../../engine/api/index.ts';
import { bystandersFor, isLarge } from '../../aside/aside.ts';
import { loadParsers, waitsForParsers } from '../../diagnostics/parsers.ts';
import type { FeatureContext, ProjectDocument } from '../../feature.ts';
import { servedOf } from '../../workspace/served-project.ts';
import { takesLiterals } from '../actions.ts';
import { actionOf, commandOf, editOf } from './convert.ts';

/** Each fix is tried before it is offered, and a selection may hold thousands of diagnostics. */
const MOST_FINDINGS = 12;

export async function codeActionsAt(
  context: FeatureContext,
  params: CodeActionParams,
  token: CancellationToken,
): Promise<(CodeAction | Command)[]> {
  const { only } = params.context ?? {};
  const wants = (kind: string): boolean =>
    !only?.length || only.some((asked) => asked === '' || `${kind}.`.startsWith(`${asked}.`));
  const opened = context.documentAt(params.textDocument.uri);
  if (!opened || !(wants(CodeActionKind.QuickFix) || wants(CodeActionKind.SourceFixAll))) return [];
  const { project, file } = opened;
  if (waitsForParsers(project, resourceAt(file))) await loadParsers();
  const findingsHere = (): Finding[] => findingsAt(context, context.documentOf(project, file), params);
  // The other uses of a misspelling are in the index.
  if (wants(CodeActionKind.QuickFix) && findingsHere().some(({ diagnostic }) => diagnostic.reference))
    await context.indexed(project, token);
  // Learning what each resource holds takes long the first time, so it is done in slices before the plan asks.
  const served = servedOf(project);
  if (
    wants(CodeActionKind.QuickFix) &&
    isLarge(served) &&
    findingsHere().some(({ diagnostic }) => mayFollowRename(project, diagnostic))
  )
    await bystandersFor(served, []);

  const document = context.documentOf(project, file);
  const found = findingsHere();
  const offers = (wants(CodeActionKind.QuickFix) ? found : []).flatMap((finding) =>
    fixesFor(project, finding.diagnostic).map((fix) => ({ finding, fix })),
  );
  // The ways to silence come last, and several diagnostics on a line may share one.
  const distinct = new Map(offers.map((offer) => [`${offer.fix.title}\0${offer.finding.reported.line}`, offer]));
  const ordered = [...distinct.values()].sort((a, b) => Number(a.fix.id === 'ignore') - Number(b.fix.id === 'ignore'));
  if (!takesLiterals(context.client)) return ordered.flatMap((offer) => commandOf(context, document, offer) ?? []);

  const actions = ordered.flatMap((offer) => actionOf(context, document, offer) ?? []);
  // Unasked, it is only worth its cost, and a light bulb, beside a fix that it would make.
  const offersFixAll = only?.length ? wants(CodeActionKind.SourceFixAll) : offers.some(({ fix }) => fix.automatic);
  return offersFixAll ? [...actions, ...fixAll(context, document)] : actions;
}

/** The server's own findings: a client may send none, or stale ones. With none at the cursor, those of its line. */
function findingsAt(context: FeatureContext, document: ProjectDocument, { range }: CodeActionParams): Finding[] {
  const { project, file, text } = document;
  const findings = context.findingsIn(project, file);
  const touching = ({ start, end }: Span): Finding[] =>
    findings.filter(({ diagnostic }) => diagnostic.start <= end && start <= diagnostic.end);
  const span = document.spanOf(range);
  const direct = touching(span);
  const near = direct.length > 0 ? direct : touching(lineAround(text, span.start));
  return [...new Set([...near, ...misnamings(context, document)])].slice(0, MOST_FINDINGS);
}

/** The absent files that this one may stand for, as `node.yml` does for `node.yaml`. All of it is then at fault. */
function misnamings(context: FeatureContext, { project, file }: ProjectDocument): Finding[] {
  const owner = !project.fileTypeAt(file) && resourceAt(file);
  return [file, ...(owner ? [mainFileOf(owner)] : [])]
    .flatMap((shownOn) => context.findingsIn(project, shownOn))
    .filter(
      ({ diagnostic: { code, file: absent, suggestions } }) =>
        code === 'file-missing' && parentOf(absent) === parentOf(file) && suggestions?.includes(nameOf(file)),
    );
}

function fixAll(context: FeatureContext, { project, file }: ProjectDocument): CodeAction[] {
  const owners = checkersOf(project, file);
  if (context.findingsIn(project, file).length === 0) return [];
  const { change, applied } = planAutomaticFixes(project, (state) =>
    owners
      .flatMap((owner) => diagnosticsOf(state, owner))
      .filter((found) => found.file === file && found.code !== 'file-missing'),
  );
  const count = applied.length;
  if (count === 0) return [];
  const title = t(`Fix ${plural(count, 'problem')} in this file automatically`, `自动修复此文件中的 ${count} 个问题`);
  return [{ title, kind: CodeActionKind.SourceFixAll, edit: editOf(context, project, change) }];
}
