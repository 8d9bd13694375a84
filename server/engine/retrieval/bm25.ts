import createEngine from 'wink-bm25-text-search';
import type { QueryTerm, Tally } from './query.ts';

const BM25_PARAMETERS = { k1: 1.2, b: 0.75, k: 1 };
/** wink refuses a smaller collection. */
const FEWEST_DOCUMENTS = 3;

/**
 * A collection as one query sees it. BM25 needs only the counts of the query's own terms, the lengths of the documents
 * that hold them, and the collection's size, so wink is given just that, in the form that it saves an index in.
 * Its scores are those of a full index. The saved form is not documented, so wink's version is pinned. On 50 MB of
 * Chinese, giving the same counts through `addDoc` took 1.6 times the CPU and 300 MB for 213. With passages of 100
 * characters it took 804 MB for 296, and of 20 characters 2.7 GB for 476 MB, where a search should stay under 600 MB.
 */
export class Bm25Collection {
  readonly #terms: readonly QueryTerm[];
  /** Documents with equal counts and lengths score alike, so they share one profile, which is known by its JSON. */
  readonly #profiles = new Map<string, number>();
  readonly #documentsOfProfile: number[] = [];
  /** For each term, the profile of each document that holds it. */
  readonly #holders: number[][];
  #size = 0;
  #totalLength = 0;

  constructor(terms: readonly QueryTerm[]) {
    this.#terms = terms;
    this.#holders = terms.map(() => []);
  }

  /** Adds a document, and returns its place in `scores` and `shares` if it holds any term. */
  add({ counts, length }: Tally): number | undefined {
    this.#size++;
    this.#totalLength += length;
    if (counts.size === 0) return undefined;
    const json = JSON.stringify({ freq: Object.fromEntries(counts), length });
    const profile = this.#profiles.get(json) ?? this.#profiles.size;
    this.#profiles.set(json, profile);
    this.#documentsOfProfile[profile] = (this.#documentsOfProfile[profile] ?? 0) + 1;
    for (const term of counts.keys()) this.#holders[term]?.push(profile);
    return profile;
  }

  scores(): number[] {
    if (this.#profiles.size === 0) return [];
    const engine = createEngine();
    engine.importJSON(this.#savedIndex());
    // wink weighs a term by how often the query repeats it.
    engine.definePrepTasks([() => this.#terms.flatMap(({ weight }, term) => Array<number>(weight).fill(term))]);
    engine.consolidate(9);
    const sums = new Map(engine.search('', this.#profiles.size));
    // It has met each profile once for each of its documents.
    return this.#documentsOfProfile.map((documents, profile) => (sums.get(String(profile)) ?? 0) / documents);
  }

  /** Each score as a share of the full one, so that those of different collections and queries can be compared. */
  shares(): number[] {
    const fullScore = this.#fullScore();
    return this.scores().map((score) => score / fullScore);
  }

  /** What a document of average length would score if it held each term once. */
  #fullScore(): number {
    const size = Math.max(this.#size, FEWEST_DOCUMENTS);
    return this.#terms.reduce((sum, { kind, weight }, term) => {
      const holders = this.#holders[term]?.length ?? 0;
      // A pair that nothing holds often just straddles two words, so it is missed less.
      const need = holders === 0 && (kind === 'pair' || kind === 'name') ? 0.25 : 1;
      return sum + need * weight * Math.log((size + 1) / (Math.max(holders, 1) + 0.5));
    }, 0);
  }

  #savedIndex(): string {
    const totalDocs = Math.max(this.#size, FEWEST_DOCUMENTS);
    const totalCorpusLength = (this.#totalLength / this.#size) * totalDocs;
    // Terms are known by number, which also keeps `constructor` away from wink's plain objects.
    const termNumbers = Object.fromEntries(this.#terms.map((_, term) => [term, term]));
    const head = JSON.stringify([{ bm25Params: BM25_PARAMETERS }, { totalDocs, totalCorpusLength }]);
    const documents = Array.from(this.#profiles, ([json, profile]) => `"${profile}":${json}`).join();
    const tail = JSON.stringify([this.#holders, this.#terms.length, termNumbers, {}, [], []]);
    return `${head.slice(0, -1)},{${documents}},${tail.slice(1)}`;
  }
}

/**
 * Maps a share of the full score, which has no upper bound, to the range from 0 to 1: a full score gives 0.86.
 * It does not depend on the other hits, so the best of several poor hits still looks poor.
 */
export function relevanceOf(share: number): number {
  return Math.max(0.0001, Math.round((1 - Math.exp(-2 * share)) * 10_000) / 10_000);
}
