import * as z from 'zod/mini';
import { t } from '../base/language.ts';
import { History } from '../host/history/history.ts';
import { forgetHistory, listHistory, planUndo, turnHistory } from '../host/history/undo.ts';
import { defineQuery, defineWrite } from './operation.ts';

export const undoWrite = defineWrite({
  description: () =>
    t(
      'Takes back the last write. Given the undoId from the result of a write, it takes back that one or refuses.',
      '撤销上一次写入。传入某次写入结果中的 undoId 时，只撤销那一次，否则拒绝。',
    ),
  input: z.object({ undoId: z.optional(z.string()) }),
  // The variables say where the history is. The plan reads it, under the lock.
  prepare: (_project, _input, { env }) => Promise.resolve(env),
  plan: ({ root }, { undoId }, env) => planUndo(new History(root, env), undoId),
});

export const historyList = defineQuery({
  description: () => t('Lists the writes that can be undone, newest first.', '列出可撤销的写入，最新的在前。'),
  input: z.object({}),
  run: ({ root }, _input, { env }) => listHistory(new History(root, env)),
});

export const historyForget = defineQuery({
  description: () =>
    t(
      "Removes the last write, the project's writes or those of all projects from the undo history.",
      '从撤销历史中移除上一次写入、本项目的写入或所有项目的写入。',
    ),
  input: z.object({ what: z.enum(['last', 'project', 'all']) }),
  run: ({ root }, { what }, { env }) => ({ forgotten: forgetHistory(new History(root, env), what) }),
});

export const historyTurn = defineQuery({
  description: () =>
    t(
      "Turns this user's undo history on or off. Off also clears it.",
      '开启或关闭当前用户的撤销历史。关闭时同时清空。',
    ),
  input: z.object({ on: z.boolean() }),
  run: ({ root }, { on }, { env }) => ({ on: turnHistory(new History(root, env), on) }),
});
