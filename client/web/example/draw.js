// Draws into elements that stay, so that a change takes away neither the focus nor a click that is under way.

/** @type {WeakMap<HTMLElement, import('coffer-client').Slot>} */
const drawn = new WeakMap();

/**
 * Gives the parent one child for each value.
 * @template T
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {readonly T[]} values
 * @param {(child: HTMLElementTagNameMap[Tag], value: T) => void} draw
 */
export function drawList(parent, tag, values, draw) {
    values.forEach((value, i) => {
        const child = parent.children[i] ?? parent.appendChild(document.createElement(tag));
        draw(/** @type {HTMLElementTagNameMap[Tag]} */ (child), value);
    });
    while (parent.children.length > values.length) {
        parent.lastElementChild?.remove();
    }
}

/** @type {(element: HTMLElement, stack: import('coffer-client').Stack | null) => void} */
export function drawStack(element, stack) {
    element.textContent = stack?.item.name ?? '';
    element.title = stack?.item.description ?? '';
    element.dataset.count = stack && stack.count > 1 ? String(stack.count) : '';
    element.style.setProperty('--hue', String((stack?.item.id ?? 0) * 47 - 15));
}

/**
 * @param {HTMLElement} parent
 * @param {import('coffer-client').Inventory | null | undefined} inventory
 * @param {(slot: import('coffer-client').Slot, event: MouseEvent) => void} onClick
 */
export function drawContainers(parent, inventory, onClick) {
    const containers = Object.values(inventory?.containers ?? {}).filter(({key}) => key !== 'cursor');
    drawList(parent, 'div', containers, (grid, {key, slots}) => {
        grid.className = 'container';
        grid.dataset.key = key;
        drawList(grid, 'button', slots, (button, slot) => {
            if (drawn.get(button) === slot) {
                return; // a slot that has not changed is the same object
            }
            drawn.set(button, slot);
            const {stack, name, index} = slot;
            drawStack(button, stack);
            button.className = slot.isPredicted ? 'slot predicted' : 'slot';
            button.dataset.name = name ?? '';
            button.ariaLabel = `${key} ${name ?? index}: ${stack ? `${stack.count} ${stack.item.name}` : 'empty'}`;
            button.onclick = button.oncontextmenu = event => onClick(slot, event);
        });
    });
}
