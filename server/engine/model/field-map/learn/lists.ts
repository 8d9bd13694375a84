import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import { nameOf } from '../../../base/paths.ts';
import { quoted } from '../../../base/text.ts';
import { CONTROLS } from '../../controls.ts';
import { ANY } from '../../fields.ts';
import { abilityOf } from '../../layout.ts';
import { nodeNamesOf } from '../../resources.ts';
import { textsIn } from '../../unread.ts';
import { type Arranged, referenceKindOf } from '../arranged.ts';
import { formatPlace, memberPathOf } from '../place.ts';
import { type Naming, namingsAt } from './namings.ts';
import { ask, evidenceOf, questionIdOf } from './questions.ts';
import { shareOf, type Spot } from './spot.ts';
import { keyOfField, type Survey } from './survey.ts';
import { fixedValueOf, likeness, tellingKey } from './words.ts';

/** What speaks for a field as the meaning of some names. From 1 up it may join a place that the field has already. */
interface Verdict {
  readonly naming: Naming;
  readonly field: Arranged;
  readonly score: number;
  readonly reason: string;
}

/** Gives each place that names resources its field, or asks what it means. */
export function placeLists(survey: Survey): void {
  const namings: Naming[] = [];
  const isKnown = ({ place }: Naming): boolean =>
    [...survey.placings, ...survey.map.references].some((other) => formatPlace(other.place) === formatPlace(place));
  const containers = [...survey.placings, ...survey.map.references].flatMap(({ place }) =>
    place.holds ? (survey.top.at(place.path) ?? []) : [],
  );
  const spots = [...(survey.kind === 'policy' ? [survey.top] : []), ...survey.freeSpots()];
  // Inner places first, so that `tools` beside a list of its own is not taken for a map of names.
  for (const spot of spots.filter((each) => !containers.includes(each) || isTested(survey, each))) {
    if (survey.isTaken(spot)) continue;
    const found = namingsAt(survey, spot).filter(({ place }) => !survey.holdsTaken(spot) || place.holds === 'keys');
    namings.push(...found.filter((naming) => !isKnown(naming)));
    for (const naming of found) takeNames(survey, naming);
  }
  for (const { place } of [...survey.placings, ...survey.map.references]) {
    const spot = place.holds ? survey.top.at(place.path) : undefined;
    if (spot && containers.includes(spot)) takeNames(survey, { spot, place });
  }

  const flow = new Flow(survey);
  const verdicts = namings.flatMap((naming) => {
    const isAsked = survey.unsure.some(({ place }) => isDeepStrictEqual(formatPlace(place), formatPlace(naming.place)));
    return isAsked ? [] : fieldsFor(survey, naming).flatMap((field) => verdictOf(survey, flow, naming, field) ?? []);
  });
  const settled = new Set<Naming>();
  for (const [field, rivals] of groupBy(verdicts, (verdict) => verdict.field)) {
    const [first, second] = rivals.sort((a, b) => b.score - a.score);
    const isClear = survey.placingsOf(field).length === 0 && first?.score !== second?.score;
    for (const { naming, score, reason } of rivals) {
      if (!(naming === first?.naming && isClear) && !(score >= 1 && field.form === 'names')) continue;
      settle(survey, naming, field, `${evidenceOf(survey, naming)}${t(' ', '')}${reason}`);
      settled.add(naming);
    }
  }
  for (const naming of namings.filter((each) => !settled.has(each))) {
    const field = ask(
      survey,
      naming,
      fieldsFor(survey, naming).filter((each) => each.form === 'names' || survey.placingsOf(each).length === 0),
    );
    if (field)
      settle(
        survey,
        naming,
        field,
        `${evidenceOf(survey, naming)}${t(' You said what it means.', '其含义由你指定。')}`,
      );
  }
  completeControls(survey);
}

function isTested({ placings, map }: Survey, { path }: Spot): boolean {
  return [...placings, ...map.references].some(({ place }) => place.test && place.path.join('\0') === path.join('\0'));
}

function takeNames(survey: Survey, { spot, place }: Pick<Naming, 'spot' | 'place'>): void {
  if (!place.holds) return survey.take(spot.path);
  for (const keys of [place.nameKeys, place.test?.keys])
    if (keys?.length) survey.take([...memberPathOf(place), ...keys]);
  if (place.holds !== 'keys') return;
  const isOtherUse = (child: Spot): boolean => place.test?.keys.length === 0 && child.shape !== 'scalar';
  for (const child of spot.children.size > 60 ? [] : spot.children.values())
    if (!survey.holdsTaken(child) && !isOtherUse(child)) survey.take(child.path);
}

function settle(survey: Survey, { place, spot, names }: Naming, field: Arranged, evidence: string): void {
  survey.placings.push({ field, place, spot, grounds: { evidence, sample: names[0] ?? spot.samples[0] } });
}

/** Our fields that could hold these names, in this form. */
function fieldsFor({ fields }: Survey, { reference, spot }: Naming): Arranged[] {
  const isOneName = spot.share((value) => typeof value === 'string') === 1;
  return fields.filter((field) =>
    field.form === 'names'
      ? field.reference === reference && !isOneName
      : field.form === 'value' &&
        isOneName &&
        !field.steps.includes(ANY) &&
        referenceKindOf(field.schema) === reference,
  );
}

function verdictOf(survey: Survey, flow: Flow, naming: Naming, field: Arranged): Verdict | undefined {
  const { place, spot, names, reference, share } = naming;
  const said = place.test?.value;
  const [ours, key] = [keyOfField(field), said === undefined || said === 'true' ? tellingKey(spot.path) : said];
  const verdict = (score: number, reason: string): Verdict => ({ naming, field, score, reason });
  const byWords = t(`${quoted(key)} is a word for ${quoted(ours)}.`, `${quoted(key)} 与 ${quoted(ours)} 同义。`);
  if (survey.kind === 'policy') return controlOf(naming) === ours ? verdict(1, byWords) : undefined;
  if (said === 'false') return undefined;

  const words = Math.max(likeness(ours, key), likeness(ours, spot.key));
  if (
    spot.path.some(
      (each) =>
        likeness('otherwise', each) > (each === spot.key && words === 1 ? 1 : 0) &&
        (each === spot.key || likeness('schedule', each) < 1),
    )
  )
    return undefined;
  if (survey.kind === 'node' && reference === 'node') {
    const [along, against] = flow.agreementWith(naming);
    if (against > along || (words === 0 && (along === 0 || against > 0))) return undefined;
    const reason = t('The Node takes inputs from them, so they run first.', '该 Node 的输入来自它们，因此它们先运行。');
    return verdict(Math.max(words, 0.3) + (along > 0 ? 0.1 : 0), along > 0 ? reason : byWords);
  }
  const absent = t(`No file has ${quoted(ours)}.`, `没有文件使用 ${quoted(ours)}。`);
  if (reference === 'node') {
    const { project } = survey.namer;
    const byAbility = [...groupBy(names, ({ holder }) => holder.id)];
    const fit =
      field.form === 'names'
        ? spot.members.count / spot.samples.reduce((sum, { holder }) => sum + nodeNamesOf(project, holder.id).length, 0)
        : shareOf(byAbility, ([ability, [name]]) => flow.startsWith(ability, name?.value ?? ''));
    const reason =
      field.form === 'names'
        ? t("They are the Ability's Nodes.", '它们正是该 Ability 的全部 Node。')
        : t('That Node is the first to run.', '该 Node 最先运行。');
    return words > 0 || fit >= 0.7
      ? verdict(Math.min(0.99, words / 2 + fit / 3), fit >= 0.7 ? reason : byWords)
      : undefined;
  }
  if (words > 0) return verdict(words, byWords);
  // In the Config any key may be the user's own.
  return share >= 0.5 && (!survey.isOpen || spot.path.length > 0) ? verdict(0.3, absent) : undefined;
}

/** The control that a place's own value says, or else its keys, the innermost first. */
function controlOf({ place: { test }, spot }: Naming): string | undefined {
  const isFlag = test && /^(?:true|false)$/.test(test.value);
  if (test && !isFlag) return fixedValueOf(CONTROLS, test.value);
  const key =
    test?.keys.at(-1) ??
    spot.path.findLast((each) =>
      (fixedValueOf(CONTROLS, each, true) ?? likeness('tools', tellingKey([each])) < 1)
        ? !/^(?:local|mcp)$/.test(each)
        : false,
    );
  // `deny_except` denies all but these.
  const said = /except|unless|bypass|exempt|skip|例外|除外|豁免/i.test(key ?? '')
    ? undefined
    : fixedValueOf(CONTROLS, key, true);
  return test?.value === 'false' ? (said === 'allow' ? 'deny' : undefined) : said;
}

/** Where each tool has its control beside it, the controls that none has yet can stand there too. */
function completeControls(survey: Survey): void {
  const tested = survey.placings.filter(
    ({ place, grounds }) =>
      survey.kind === 'policy' && grounds && place.test && fixedValueOf(CONTROLS, place.test.value),
  );
  const texts = survey.top.samples.flatMap(({ value }) => textsIn(value, [])).filter(({ isKey }) => !isKey);
  for (const { place, spot } of new Map(tested.map((placing) => [placing.spot, placing])).values()) {
    for (const field of survey.fields.filter(({ form }) => form === 'names')) {
      if (!place.test || survey.placingsOf(field).some((other) => other.place.test && other.spot === spot)) continue;
      const ours = keyOfField(field);
      const value = texts.find(({ text }) => fixedValueOf(CONTROLS, text) === ours)?.text ?? ours;
      const added = { ...place, test: { ...place.test, value } };
      const evidence = t(
        'No tool has it yet. It goes where the other controls do.',
        '目前没有工具使用它，位置与其他控制方式相同。',
      );
      if (!survey.questions.some(({ id }) => id === questionIdOf(survey, added)))
        survey.placings.push({ field, place: added, spot, grounds: { evidence } });
    }
  }
}

/** Which Node takes inputs from which. */
class Flow {
  readonly #survey: Survey;
  #edges: Set<string> | undefined;

  constructor(survey: Survey) {
    this.#survey = survey;
  }

  /** How many of the Nodes named give their outputs to the Node that names them, and how many take from it. */
  agreementWith({ names }: Naming): [along: number, against: number] {
    const { placings, namer } = this.#survey;
    const wires = placings
      .filter(({ field }) => referenceKindOf(field.schema) === 'output')
      .flatMap(({ spot }) => spot?.samples ?? []);
    const abilities = new Set(names.map(({ holder }) => abilityOf(holder.id)));
    const near = wires.filter(({ holder }) => abilities.has(abilityOf(holder.id)));
    this.#edges = new Set(
      near.map(
        (wire) => `${wire.holder.id} ${namer.matches('output', { ...wire, value: String(wire.value) })[0]?.node}`,
      ),
    );
    const count = (edgeOf: (holder: string, name: string) => string): number =>
      names.filter(({ holder, value }) => this.#edges?.has(edgeOf(holder.id, value))).length;
    return [
      count((holder, name) => `${holder} ${name}`),
      count((holder, name) => `${abilityOf(holder)}/${name} ${nameOf(holder)}`),
    ];
  }

  /** Whether a Node is the first that its Ability's file names in a list. */
  startsWith(ability: string, node: string): boolean {
    const { top, namer } = this.#survey;
    const nodes = nodeNamesOf(namer.project, ability);
    const file = top.samples.find(({ holder }) => holder.id === ability);
    const listed = textsIn(file?.value, []).find(
      ({ text, path, isKey }) => nodes.includes(text) && (isKey || path.some((step) => typeof step === 'number')),
    );
    return listed?.text === node;
  }
}
