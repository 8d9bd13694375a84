import { expect, test } from 'vitest';
import { buildChart } from '../../server/engine/ide/graph/chart/build.ts';
import { toPage } from '../../server/engine/ide/graph/drawing/page.ts';
import { toSvg } from '../../server/engine/ide/graph/drawing/svg.ts';
import { PATHS, projectOf } from '../support/fixture.ts';

const chartOf = (fixture: string) => buildChart(projectOf(fixture), 'general', false);
const cardOf = (fixture: string) => chartOf(fixture).sheets[0].cards.find(({ key }) => key === 'node:general/respond');

test("a Node's description is its key, or else the opening of its description.md", () => {
  const file = '//- abilities/general/nodes/respond/description.md\n# Respond\n\nAnswers the user.\n\nMore.\n';
  expect(cardOf(file)?.description).toBe('Answers the user.');
  expect(cardOf(`${file}//- respond\nname: Respond\ndescription: Replies.\n`)?.description).toBe('Replies.');
});

test('a sheet names the files that are in doubt, and how much', () => {
  const doubts = (more: string) => chartOf(`//- respond\nname: Respond\n${more}\n`).sheets[0].doubtful;
  expect(doubts('skills: [nothing]')).toEqual([]);
  expect(doubts('skil: 1')).toEqual([{ file: PATHS.respond, count: 1 }]);
  expect(doubts('skil')).toEqual([{ file: PATHS.respond }]);
});

test("a user's text stays text in the page and in the picture", () => {
  const chart = chartOf('//- respond\nname: </script><b>\n');
  expect(toPage(chart)).toContain('\\u003c/script\\u003e\\u003cb\\u003e');
  expect(toSvg(chart)).toMatch(/&(lt|#60);b/);
  expect(toPage(chart) + toSvg(chart)).not.toContain('</script><b>');
});
