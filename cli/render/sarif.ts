import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import {
  type Report,
  type ReportedDiagnostic,
  type ReportedRange,
  t,
  type Validation,
} from '../../server/engine/api/base.ts';
import { type Rule, RULES } from '../../server/engine/api/index.ts';
import { isOutside, pathsFrom } from './repository.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** GitHub rejects a whole log whose run has more. */
const MAX_RESULTS = 25_000;

/** A SARIF 2.1.0 log, with paths from `repository`. */
export function sarifLog(
  { report, excerpt }: Pick<Validation, 'report' | 'excerpt'>,
  root: string,
  repository: string,
): object {
  const pathOf = pathsFrom(repository, root);
  const ruleIndexes = new Map<string, number>(RULES.map((rule, index) => [rule.code, index]));

  const physicalLocation = ({ file, line, column, endLine, endColumn }: ReportedRange): object => ({
    artifactLocation: isOutside(pathOf(file))
      ? { uri: pathToFileURL(resolve(root, file)).href }
      : { uri: pathOf(file).split('/').map(encodeSegment).join('/'), uriBaseId: '%SRCROOT%' },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  });

  // It is made of neither a line's number, nor the message, which has two languages, nor a secret, which is masked.
  const counts = new Map<string, number>();
  const fingerprintOf = (diagnostic: ReportedDiagnostic): string => {
    const { text = '', start, end } = excerpt(diagnostic) ?? {};
    const parts = [diagnostic.code, pathOf(diagnostic.file), text.trim(), text.slice(start, end)];
    const hash = createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
  };

  const results = mostSevere(report.diagnostics).map((diagnostic) => ({
    ruleId: diagnostic.code,
    ruleIndex: ruleIndexes.get(diagnostic.code),
    level: diagnostic.severity,
    message: messageOf(diagnostic.message),
    partialFingerprints: { primaryLocationLineHash: fingerprintOf(diagnostic) },
    locations: [{ physicalLocation: physicalLocation(diagnostic) }],
    relatedLocations: diagnostic.related?.map((other, id) => ({
      id,
      physicalLocation: physicalLocation(other),
      message: messageOf(other.message),
    })),
  }));
  const driver = { name: 'trismind-lsp', version, rules: RULES.map(ruleDescriptor) };
  const cut = sarifCutNotice(report);
  const invocations = cut && [
    { executionSuccessful: true, toolExecutionNotifications: [{ level: 'warning', message: messageOf(cut) }] },
  ];
  const run = { tool: { driver }, invocations, columnKind: 'utf16CodeUnits', results };
  return { $schema: SCHEMA, version: '2.1.0', runs: [run] };
}

export function sarifCutNotice({ diagnostics: { length } }: Report): string | undefined {
  if (length <= MAX_RESULTS) return undefined;
  return t(
    `Of ${length} faults, the log holds ${MAX_RESULTS}, errors first: GitHub takes no more. "--format json" has them all.`,
    `共 ${length} 个问题，日志只收录 ${MAX_RESULTS} 个（错误优先）：GitHub 不接受更多。"--format json" 可列出全部。`,
  );
}

function mostSevere(diagnostics: readonly ReportedDiagnostic[]): readonly ReportedDiagnostic[] {
  if (diagnostics.length <= MAX_RESULTS) return diagnostics;
  const rank = ({ severity }: ReportedDiagnostic): number => (severity === 'error' ? 0 : 1);
  return diagnostics.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_RESULTS);
}

/** In SARIF `{0}` is a placeholder and `[text](address)` a link. The link's form has no escape, so it is parted. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (') };
}

function ruleDescriptor({ code, level, summary, why }: Rule): object {
  return {
    id: code,
    shortDescription: messageOf(summary()),
    fullDescription: messageOf(why()),
    help: messageOf(`${why()}\n\ntrismind-lsp explain ${code}`),
    defaultConfiguration: { level },
  };
}

/** A name on Windows may hold a lone surrogate, on which `encodeURIComponent` throws. */
function encodeSegment(name: string): string {
  return encodeURIComponent(name.replace(/\p{Surrogate}/gu, '\uFFFD'));
}
