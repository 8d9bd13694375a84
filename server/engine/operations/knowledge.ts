import * as z from 'zod/mini';
import { defineWrite, defineQuery } from './operation.ts';
import { t } from '../base/language.ts';
import { planKnowledge } from '../refactor/knowledge/add.ts';
import { passagesFor } from '../ide/knowledge-preview.ts';

export const knowledgeAdd = defineWrite({
  description: () =>
    t(
      'Copies a relative source in as Knowledge, or registers an absolute one in place.',
      '把相对路径的源复制为 Knowledge，或原地引用绝对路径。',
    ),
  input: z.object({ id: z.string(), path: z.string() }),
  idKind: 'knowledge',
  plan: (project, { id, path }) => planKnowledge(project, id, path),
});

export const knowledgePreview = defineQuery({
  description: () =>
    t(
      'Gives the passages of one Knowledge that best match a query, or samples of it.',
      '给出某个 Knowledge 中与查询最相关的片段，或其代表性片段。',
    ),
  input: z.object({ id: z.string(), query: z.optional(z.string()) }),
  idKind: 'knowledge',
  run: (project, { id, query = '' }, host) => passagesFor(project, id, query, host),
});
