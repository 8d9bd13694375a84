import { describe, expect, test } from 'vitest';
import recorded from './jinja/recorded.json' with { type: 'json' };
import { renderText } from './jinja/render-text.ts';

const render = (template: string) => renderText(template, recorded.data, recorded.fragments);
const stop = (code: string, words = '') => expect.objectContaining({ code, message: expect.stringContaining(words) });

describe(`as Jinja2 ${recorded.jinja2}`, () => {
  test.each(recorded.cases.filter(({ text }) => text !== null))('$template', ({ template, text }) => {
    expect(render(template)).toBe(text);
    expect(render(template.replaceAll('\n', '\r\n'))).toBe(text);
  });

  test.each(recorded.cases.filter(({ text }) => text === null))('fails: $template', ({ template }) => {
    expect(() => render(template)).toThrow(stop('render-failed'));
  });
});

test.each([
  ['{{ tags | random }}', '"random"'],
  ['{{ trip | to_yaml }}', '"to_yaml"'],
  ['{{ city is shiny }}', '"shiny"'],
  ['{{ lipsum() }}', '"lipsum"'],
  ['{{ city.casefold() }}', '"casefold"'],
  ['{{ city.__class__ }}', '"__class__"'],
  ['{{ trip.items }}', 'printing a function'],
  ['{{ tags | map("upper") }}', 'printing a generator'],
  ['{{ "%e" % 1 }}', '"%e"'],
  ['{% autoescape true %}{% endautoescape %}', 'autoescape'],
  ['{% if false %}{% do 1 %}{% endif %}', 'jinja2.ext.do'],
])('%s is refused by name', (template, words) =>
  expect(() => render(template)).toThrow(stop('render-unsupported', words)),
);

test.each([
  '{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}',
  '{{ range(10 ** 12) | length }}',
  '{{ "a" * 10 ** 12 }}',
  '{{ [1] * 10 ** 12 }}',
  '{{ "a" | center(10 ** 12) }}',
  '{{ ("a" * 9999) | replace("a", "b" * 9999) }}',
  '{% for a in range(99) %}{{ "a" * 99999 }}{% endfor %}',
  '{% set n = namespace(s="a") %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}',
  '{% set n = namespace(l=[]) %}{% for a in range(99) %}{% set n.l = [n.l, n.l] %}{% endfor %}{{ n.l }}',
  '{% set l = [1] %}{% for a in l %}{{ l.append(a) }}{% endfor %}',
  '{% set l = [] %}{{ l.append(l) }}{{ l }}',
  '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}',
])('%s is past a limit', (template) => expect(() => render(template)).toThrow(stop('limit-exceeded')));
