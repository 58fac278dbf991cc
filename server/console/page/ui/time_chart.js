// A live chart of the last minutes, with the newest values above it. The pointer reads off older ones.
import {fill, h, svg} from './dom.js';
import {card} from './parts.js';
import {duration} from './text.js';

const WIDTH = 600;
const HEIGHT = 100;

/** @typedef {{ms: number, values: (number | null)[]}} Point A value for each series; null is a gap. */

/**
 * The next of 2, 4, 10, 20, 40 and so on, whose halves are whole too.
 * @param {number} value
 */
function roundUp(value) {
    const power = 10 ** Math.floor(Math.log10(value));
    return power * ([2, 4].find(step => step * power >= value) ?? 10);
}

/**
 * The outlines of a series' line, and of the area below it.
 * @param {([number, number] | null)[]} places
 */
function outlines(places) {
    let line = '';
    let area = '';
    places.forEach((place, i) => {
        if (place) {
            const [x, y] = place.map(value => value.toFixed(1));
            line += places[i - 1] ? `L${x} ${y}` : `M${x} ${y}h0`;
            area += `${places[i - 1] ? '' : `M${x} ${HEIGHT}`}L${x} ${y}`;
            area += places[i + 1] ? '' : `V${HEIGHT}z`;
        }
    });
    return {line, area};
}

/**
 * @param {string} title
 * @param {{label: string, color: string}[]} series each color is a class
 * @param {{format: (value: number) => string, leastTop: number}} unit
 */
export function timeChart(title, series, {format, leastTop}) {
    const readings = h('div', {class: 'readings'});
    const when = h('span', {class: 'muted'});
    const plot = svg('svg', {viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: 'none', role: 'img'});
    const scale = h('div', {class: 'scale', 'aria-hidden': 'true'});
    const times = h('div', {class: 'times', 'aria-hidden': 'true'});
    /** @type {Point[]} */
    let points = [];
    let spanMs = 1;
    /** @type {number | null} From 0 to 1. */
    let pointer = null;

    function draw() {
        const endMs = points.at(-1)?.ms ?? 0;
        const top = roundUp(Math.max(leastTop, ...points.flatMap(point => point.values.map(Number))));
        const xOf = (/** @type {Point} */ point) => WIDTH * (1 - (endMs - point.ms) / spanMs);
        const read = points.find(point => pointer !== null && xOf(point) >= pointer * WIDTH) ?? points.at(-1);
        fill(plot, series.map(({color}, i) => {
            const {line, area} = outlines(points.map(point => {
                const value = point.values[i];
                return value === null ? null : [xOf(point), HEIGHT * (1 - value / top)];
            }));
            // A second series is mostly of failures, and a line of them along the floor would only alarm.
            return (i === 0 || points.some(point => point.values[i])) && svg('g', {class: color},
                svg('path', {class: 'area', d: area}), svg('path', {class: 'curve', d: line}));
        }).reverse(), pointer !== null && read && svg('path', {class: 'rule', d: `M${xOf(read)} 0V100`}));
        fill(readings, series.map(({label, color}, i) => {
            const value = read?.values[i] ?? null;
            return h('div', {class: color},
                h('b', {}, value === null ? '–' : format(value)), ' ', h('span', {}, label));
        }));
        fill(when, read && read.ms < endMs && `${duration((endMs - read.ms) / 1000)} ago`);
        fill(scale, [top, top / 2, 0].map(value => h('span', {}, format(value))));
        fill(times, h('span', {}, `${duration(spanMs / 1000)} ago`), h('span', {}, 'now'));
        plot.setAttribute('aria-label', `${title} over ${duration(spanMs / 1000)}, up to ${format(top)}`);
    }

    plot.addEventListener('pointermove', event => {
        const box = plot.getBoundingClientRect();
        pointer = (event.clientX - box.left) / box.width;
        draw();
    });
    plot.addEventListener('pointerleave', () => {
        pointer = null;
        draw();
    });
    return {
        element: card(title, [readings, h('div', {class: 'chart'}, scale, plot, times)], when),
        /**
         * @param {Point[]} newPoints oldest first
         * @param {number} newSpanMs
         */
        update(newPoints, newSpanMs) {
            points = newPoints;
            spanMs = newSpanMs;
            draw();
        },
    };
}
