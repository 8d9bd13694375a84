import { expect, test } from 'vitest';
import { setLanguage } from '../../server/engine/base/language.ts';
import { isWrite, loadOperation, OPERATION_NAMES } from '../../server/engine/operations/registry.ts';

test.each(OPERATION_NAMES)('%s loads, either plans or answers, and is described in both languages', async (name) => {
  const operation = await loadOperation(name);
  expect(isWrite(operation)).toBe(!('run' in operation));
  setLanguage('zh');
  expect(operation.description()).toMatch(/\p{Script=Han}/u);
  setLanguage('en');
  expect(operation.description()).toMatch(/^[A-Z][^\p{Script=Han}]+\.$/u);
});
