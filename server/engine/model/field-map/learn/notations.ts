import { groupBy } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import type { ReferenceKind } from '../../../schema/file-schema.ts';
import { type NotatedKind, OUR_PATTERNS } from '../../notation.ts';
import { referenceKindOf } from '../arranged.ts';
import type { Place } from '../place.ts';
import type { Line } from './lines.ts';
import { bestOf, type Name, type Spot } from './spot.ts';
import type { Survey } from './survey.ts';

interface Vote {
  readonly survey: Survey;
  readonly notated: NotatedKind;
  readonly pattern: string;
  readonly weight: number;
  readonly name: Name;
  /** It stands in a place that is new to the map. */
  readonly isNew: boolean;
}

function votesOf(survey: Survey): Vote[] {
  const votesAt = (kind: ReferenceKind | undefined, spot: Spot | undefined, place: Place, isNew: boolean): Vote[] =>
    (kind && spot ? spot.names(spot.path.length > place.path.length ? { path: [] } : place) : []).flatMap((name) =>
      survey.namer
        .matches(kind as ReferenceKind, name)
        .flatMap(({ notation, weight }, rank) =>
          notation
            ? { survey, notated: notation[0], pattern: notation[1], weight: weight / (1 + rank / 10), name, isNew }
            : [],
        ),
    );
  return [
    ...survey.placings.flatMap(({ field, spot, place, grounds }) =>
      votesAt(
        field.form === 'names' ? field.reference : referenceKindOf(field.schema),
        spot,
        place,
        grounds !== undefined,
      ),
    ),
    ...survey.asides.flatMap(({ keyword, reference, spot, place }) =>
      votesAt(keyword === 'ignore' ? undefined : reference, spot, place, true),
    ),
  ];
}

const weightOf = (votes: readonly Vote[]): number => votes.reduce((sum, { weight }) => sum + weight, 0);

/** The votes for the pattern that has most. In a tie, the one in effect. */
function winnerOf(votes: readonly Vote[], current: string): Vote[] {
  const groups = groupBy(votes, ({ pattern }) => pattern);
  return bestOf([groups.get(current) ?? [], ...groups.values()], weightOf) ?? [];
}

/** How tools and outputs are written: one line for all kinds of file if they agree, and else one for each. */
export function notationLines(surveys: readonly Survey[]): Line[] {
  return [...groupBy(surveys.flatMap(votesOf), ({ notated }) => notated)].flatMap(([notated, all]) => {
    const ours = OUR_PATTERNS[notated];
    const votes = all.filter(({ survey }) => survey.map.patterns[notated] === ours);
    const overall = winnerOf(votes, ours);
    const winners = [...groupBy(votes, ({ survey }) => survey).values()].map((own) => {
      const winner = winnerOf(own, overall[0]?.pattern ?? ours);
      // One name alone that differs from all others is a slip.
      const isSlip =
        winner.length === 1 && !winner[0]?.isNew && all.some(({ pattern }) => pattern !== winner[0]?.pattern);
      return isSlip ? overall : winner;
    });
    const lineOf = (won: readonly Vote[], isShared: boolean): Line[] => {
      const [first] = won;
      if (!first || first.pattern === ours || (weightOf(won) < 1 && !first.isNew)) return [];
      const evidence = t(
        'Written so, the names are those of what the project has.',
        '按这种写法，这些名称都能在项目中找到。',
      );
      const keys = isShared ? ([notated] as const) : (['notation', notated] as const);
      return [
        {
          section: isShared ? 'notation' : first.survey.kind,
          keys,
          value: first.pattern,
          evidence,
          sample: first.name,
        },
      ];
    };
    const isCommon = ({ survey: { kind } }: Vote): boolean =>
      kind === 'ability' || kind === 'node' || kind === 'policy';
    const agree =
      votes.length === all.length &&
      votes.every(isCommon) &&
      winners.every(([first]) => first?.pattern === overall[0]?.pattern);
    return agree ? lineOf(overall, true) : [...new Set(winners)].flatMap((won) => lineOf(won, false));
  });
}
