// How the server is doing: alerts, live charts, and the newest records.
import {KEPT_MS, onStatus, server} from '../api/status.js';
import {fillIfChanged, h} from '../ui/dom.js';
import {card, facts, heading, notice} from '../ui/parts.js';
import {failure, loading} from '../ui/states.js';
import {bytes, digits, foreign, short} from '../ui/text.js';
import {timeChart} from '../ui/time_chart.js';
import {RecordList} from './record_list.js';

const MINUTE_MS = 60000;
const POLLS_FOR_RECORDS = 3;

/** @typedef {(now: Api.Status, before: Api.Status | null, seconds: number) => number | null} Measure */

/**
 * @param {(status: Api.Status) => Api.Integer} counter
 * @returns {Measure}
 */
function rateOf(counter) {
    return (now, before, seconds) => before && (Number(counter(now)) - Number(counter(before))) / seconds;
}

/**
 * The time in µs below which that share of the new entries lies, taking them to be even within a bucket.
 * @param {'latency' | 'commits'} histogram
 * @param {number} share
 * @returns {Measure}
 */
function quantileOf(histogram, share) {
    return (now, before) => {
        const [last, first] = [now[histogram], before?.[histogram]];
        if (!first || last.count === first.count) {
            return null;
        }
        let rank = share * (Number(last.count) - Number(first.count));
        let lower = 0;
        for (const [i, upper] of last.bounds_us.entries()) {
            const count = Number(last.buckets[i]) - Number(first.buckets[i]);
            if (rank <= count) {
                return lower + (upper - lower) * rank / count;
            }
            rank -= count;
            lower = upper;
        }
        return lower;
    };
}

const MICROSECONDS = {
    leastTop: 1000,
    format: (/** @type {number} */ us) =>
        (us >= 1e6 ? `${Number((us / 1e6).toPrecision(2))} s` : `${Number((us / 1e3).toPrecision(2))} ms`),
};

const COUNT = {
    leastTop: 4,
    format: (/** @type {number} */ value) => (value < 10000 ? digits(Math.round(value)) : short(value)),
};

/** @type {{title: string, unit: typeof COUNT, series: {label: string, color: string, measure: Measure}[]}[]} */
const CHARTS = [
    {title: 'Players', unit: COUNT, series: [
        {label: 'online', color: 'gold', measure: now => now.players}]},
    {title: 'Requests', unit: COUNT, series: [
        {label: 'a second', color: 'blue', measure: rateOf(status => status.requests)},
        {label: 'refused', color: 'red', measure: rateOf(status => status.refusals)}]},
    {title: 'Commits', unit: COUNT, series: [
        {label: 'a second', color: 'green', measure: rateOf(status => status.commits.count)},
        {label: 'failed', color: 'red', measure: rateOf(status => status.failed_commits)}]},
    {title: 'Latency', unit: MICROSECONDS, series: [
        {label: 'median', color: 'blue', measure: quantileOf('latency', 0.5)},
        {label: '99th percentile', color: 'violet', measure: quantileOf('latency', 0.99)}]},
    {title: 'Time to commit', unit: MICROSECONDS, series: [
        {label: 'median', color: 'green', measure: quantileOf('commits', 0.5)},
        {label: '99th percentile', color: 'violet', measure: quantileOf('commits', 0.99)}]},
];

/**
 * Counters start again with the server, so no difference is taken across a restart.
 * @param {Api.Status} now
 * @param {Api.Status} before
 */
function isSameRun(now, before) {
    /** @param {Api.Status} status */
    const counters = status => [status.requests, status.refusals, status.failed_commits, status.saved_bytes,
        status.commits.count, status.latency.count].map(Number);
    const earlier = counters(before);
    return counters(now).every((value, i) => value >= earlier[i]);
}

/** @param {Measure[]} measures */
function pointsOf(measures) {
    return server.samples.map(({ms, status}, i) => {
        const last = server.samples[i - 1];
        const before = status && last?.status && isSameRun(status, last.status) ? last.status : null;
        const seconds = last ? (ms - last.ms) / 1000 : 0;
        return {ms, values: measures.map(measure => status && measure(status, before, seconds))};
    });
}

/** @param {Api.Status['alerts']} alerts */
function alertList(alerts) {
    return alerts.length === 0 ? notice('good', h('strong', {}, 'No alerts. '), 'The server reports no trouble.')
        : alerts.map(alert => notice(alert.level === 'error' ? 'bad' : 'warning', foreign(alert.text)));
}

/**
 * @param {Api.Status} status
 * @returns {[string, string][]}
 */
function totals(status) {
    return [
        ['Version', status.version],
        ['World', status.world ?? ''],
        ['Game connections', digits(status.games)],
        ['Requests since start', digits(status.requests)],
        ['Refused', digits(status.refusals)],
        ['Saved', bytes(Number(status.saved_bytes))],
    ];
}

/** @param {Visit} visit */
export function overviewView({signal}) {
    const alerts = h('div', {class: 'flow tight', 'aria-live': 'polite'});
    const about = h('div');
    const charts = CHARTS.map(({title, series, unit}) => timeChart(title, series, unit));
    // A stream would bring every record of a busy world, only for all but a few to be dropped.
    const records = new RecordList({}, {rows: 6}, signal);
    let polls = 0;
    onStatus(signal, () => {
        const {status, trouble, samples} = server;
        fillIfChanged(alerts, [status?.alerts, !!trouble], () => {
            if (status) {
                return trouble ? [] : alertList(status.alerts);
            }
            return trouble ? failure(trouble) : loading();
        });
        if (status) {
            fillIfChanged(about, totals(status), () => facts(totals(status)));
        }
        const ageMs = samples.length ? performance.now() - samples[0].ms : 0;
        const spanMs = Math.min(Math.max(Math.ceil(ageMs / MINUTE_MS), 1) * MINUTE_MS, KEPT_MS);
        charts.forEach((chart, i) => chart.update(pointsOf(CHARTS[i].series.map(one => one.measure)), spanMs));
        if (++polls % POLLS_FOR_RECORDS === 0 && !document.hidden) {
            records.catchUp();
        }
    });
    return [
        heading('Overview', 'Live, since you opened the console.'),
        alerts,
        h('div', {class: 'dashboard'}, charts.map(chart => chart.element), card('Server', about)),
        card('Newest records', records.element, h('a', {href: '#/history'}, 'All history')),
    ];
}
