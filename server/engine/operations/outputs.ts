import * as z from 'zod/mini';
import type { Notice, WriteSummary } from '../base/change.ts';

/** A schema for each field, so that the compiler keeps it in step with the type. */
type ShapeOf<Value> = { readonly [Key in keyof Value]-?: z.ZodMiniType<Value[Key]> };

const [text, paths] = [z.string(), z.array(z.string())];

const NOTICE: ShapeOf<Notice> = { code: text, message: text, file: z.optional(text), line: z.optional(z.number()) };

/** What the result of every write holds. */
export const WRITE_OUTPUT: ShapeOf<WriteSummary> = {
  planId: text,
  undoId: z.optional(text),
  created: paths,
  updated: paths,
  deleted: paths,
  moved: z.array(z.object({ from: text, to: text })),
  diff: text,
  notices: z.array(z.object(NOTICE)),
};
