// Where an item came from and where it went: a ribbon for each cause, as thick as its share.
import {h, styled, svg} from './dom.js';
import {digits, inWords} from './text.js';

const ROW = 46;
const RIBBON_MAX = ROW - 8;

/** @typedef {{label: string, count: bigint, color: string}} Branch */

/**
 * @param {Branch[]} branches
 * @param {(count: bigint) => number} thicknessOf
 * @param {number} height
 * @param {number} outerX 0 for sources, and 100 for sinks. Both meet in the middle.
 */
function ribbons(branches, thicknessOf, height, outerX) {
    const bendX = (outerX + 50) / 2;
    let innerY = (height - branches.reduce((sum, branch) => sum + thicknessOf(branch.count), 0)) / 2;
    return branches.map((branch, i) => {
        const thickness = Math.max(thicknessOf(branch.count), 1);
        const outerY = (height - branches.length * ROW) / 2 + (i + 0.5) * ROW - thickness / 2;
        const d = `M${outerX} ${outerY}C${bendX} ${outerY} ${bendX} ${innerY} 50 ${innerY}v${thickness}` +
            `C${bendX} ${innerY + thickness} ${bendX} ${outerY + thickness} ${outerX} ${outerY + thickness}z`;
        innerY += thicknessOf(branch.count);
        return svg('path', {class: branch.color, d});
    });
}

/**
 * @param {Api.Flow[]} flows one item's, of which something was made
 */
export function flowChart(flows) {
    /**
     * @param {'made' | 'destroyed'} side
     * @param {string} color
     * @returns {Branch[]}
     */
    const branchesOf = (side, color) => flows
        .map(flow => ({label: inWords(flow.cause), count: BigInt(flow[side]), color}))
        .filter(branch => branch.count > 0).sort((a, b) => Number(b.count - a.count));
    const sum = (/** @type {Branch[]} */ branches) => branches.reduce((all, {count}) => all + count, 0n);
    const sources = branchesOf('made', 'green');
    const sinks = branchesOf('destroyed', 'red');
    const made = sum(sources);
    if (made > sum(sinks)) {
        sinks.unshift({label: 'Still in the world', count: made - sum(sinks), color: 'gold'});
    }
    const largest = Math.max(...[...sources, ...sinks].map(branch => Number(branch.count)));
    const thicknessOf = (/** @type {bigint} */ count) => RIBBON_MAX * Number(count) / largest;
    const height = ROW * Math.max(sources.length, sinks.length);

    /**
     * @param {string} label
     * @param {Branch[]} branches
     */
    const legend = (label, branches) => h('ul', {'aria-label': label}, branches.map(branch => {
        const share = 100 * Number(branch.count) / Number(made);
        return h('li', {class: branch.color}, h('b', {}, branch.label), ' ', h('span', {class: 'muted'},
            `${digits(branch.count)} · ${share < 1 ? '<1' : Math.round(share)}%`));
    }));
    return styled(h('div', {class: 'flows'},
        h('h3', {}, 'Sources'), h('span'), h('h3', {}, 'Sinks'),
        legend('Sources', sources),
        svg('svg', {viewBox: `0 0 100 ${height}`, height, preserveAspectRatio: 'none', 'aria-hidden': 'true'},
            ribbons(sources, thicknessOf, height, 0), ribbons(sinks, thicknessOf, height, 100),
            svg('path', {class: 'pool', d: `M50 ${(height - thicknessOf(made)) / 2}v${thicknessOf(made)}`})),
        legend('Sinks', sinks)), {row: `${ROW}px`});
}
