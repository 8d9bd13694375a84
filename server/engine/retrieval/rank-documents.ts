import { pacer } from '../base/pace.ts';
import { Bm25Collection, relevanceOf } from './bm25.ts';
import { SearchQuery, Tally } from './query.ts';

export interface WeightedField {
  readonly text: string;
  /** A word here counts as this many. */
  readonly weight: number;
}

export interface RankedDocument<Document> {
  readonly document: Document;
  /** Above 0, and at most 1. */
  readonly score: number;
}

/** The documents that match, best first, and equals in the order given. */
export async function rankDocuments<Document extends { readonly fields: readonly WeightedField[] }>(
  documents: Iterable<Document>,
  queryText: string,
  limit: number,
): Promise<RankedDocument<Document>[]> {
  const pace = pacer();
  const query = new SearchQuery(queryText);
  const collection = new Bm25Collection(query.terms);
  const hits: { document: Document; place: number }[] = [];
  for (const document of documents) {
    const tally = new Tally();
    for (const { text, weight } of document.fields) if (weight > 0) tally.add(query.tally(text), weight);
    const place = collection.add(tally);
    if (place !== undefined) hits.push({ document, place });
    await pace();
  }
  const shares = collection.shares();
  return hits
    .map(({ document, place }) => ({ document, share: shares[place] ?? 0 }))
    .sort((a, b) => b.share - a.share)
    .slice(0, limit)
    .map(({ document, share }) => ({ document, score: relevanceOf(share) }));
}
