// Plays the site that `petrichor web` wrote. What comes from a scene only ever goes into textContent.
"use strict";

/**
 * @typedef {object} Site What site.json holds.
 * @property {string} title
 * @property {number} width In the page's pixels, or 0 to fill the window.
 * @property {number} height
 * @property {number} time
 * @property {boolean} shaders
 * @property {string} variant
 * @property {string[]} overrides
 * @property {Record<string, number>} values
 * @property {number} engine The size of engine.wasm.
 * @property {Record<string, number>} packs The size of each, by name.
 */

/**
 * @typedef {object} Engine The module in engine.js, whose functions are those of web/player/player.c.
 * @property {(name: string, result: string, kinds: string[], values: unknown[]) => number | string} ccall
 * @property {(size: number) => number} _malloc
 * @property {Uint8Array} HEAPU8
 */

const LONGEST_FRAME = 0.1; // Seconds. A slower machine plays in slow motion, and a hidden page waits.
const SETTLING_FRAMES = 8; // Drawn after a change to a paused scene, since live frames build on earlier ones.
const ZOOM_PER_NOTCH = 0.85; // As in the viewer.
const WHEEL_UNITS_PER_NOTCH = [100, 3, 1]; // Pixels, lines and pages.
const NO_BUTTON = -1, LEFT_BUTTON = 0, RIGHT_BUTTON = 2;
/** @type {Record<string, number>} The values of pc_key. */
const KEYS = {
    Minus: 45, Equal: 46, Home: 74, ArrowRight: 79, ArrowLeft: 80, ArrowDown: 81, ArrowUp: 82, ShiftLeft: 225,
};

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));

/** @type {Engine} */
let engine;
let isPaused = false, framesOwed = SETTLING_FRAMES;
/** @type {Set<number>} */
const heldKeys = new Set();
/** @type {(() => void)[]} Each makes one control show its value. */
const refreshers = [];

/** @type {(message: string) => void} An empty message hides the notice. */
function tell(message) {
    element("message").textContent = message;
    element("notice").hidden = !message;
    progress.hidden = true;
}

/** @type {(failure: unknown) => void} */
const report = (failure) => tell(failure instanceof Error ? failure.message : String(failure));

// ---- The engine

/** @type {(result: string, name: string, values: unknown[]) => number | string} */
const call = (result, name, values) =>
    engine.ccall(`player_${name}`, result, values.map((value) => typeof value), values);
/** @type {(name: string, ...values: unknown[]) => number} */
const number = (name, ...values) => Number(call("number", name, values));
/** @type {(name: string, ...values: unknown[]) => string} */
const text = (name, ...values) => String(call("string", name, values));

/** @type {(name: string, ...values: unknown[]) => number} For a function whose 0 is a failure. */
function must(name, ...values) {
    const result = number(name, ...values);
    if (!result) throw new Error(text("message"));
    return result;
}

/** @type {(name: string, ...values: unknown[]) => void} The same, for one that changes the picture. */
function change(name, ...values) {
    framesOwed = SETTLING_FRAMES;
    must(name, ...values);
}

// ---- Loading

function checkBrowser() {
    if (typeof WebAssembly !== "object") throw new Error("This page needs WebAssembly, which this browser lacks.");
    const gl = document.createElement("canvas").getContext("webgl2");
    if (!gl) throw new Error("This page needs WebGL2, which this browser lacks or has turned off.");
    if (!gl.getExtension("EXT_color_buffer_float") && !gl.getExtension("EXT_color_buffer_half_float"))
        throw new Error("This page needs floating-point render targets, which this device's WebGL2 lacks.");
    if (location.protocol === "file:")
        throw new Error("This page must come from a web server. Try python3 -m http.server in its folder.");
}

/** @type {(name: string) => Promise<Response>} Asking the server each time keeps a newer export's files together. */
async function request(name) {
    const response = await fetch(name, {cache: "no-cache"});
    if (!response.ok) throw new Error(`${name} could not be loaded: the server answered ${response.status}.`);
    return response;
}

/** @type {(name: string, size: number) => Promise<Uint8Array>} */
async function download(name, size) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ ((await request(name)).body).getReader();
    const bytes = new Uint8Array(size);
    let count = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        if (count + piece.value.length <= size) bytes.set(piece.value, count);
        count += piece.value.length;
        progress.value += piece.value.length;
    }
    if (count !== size) throw new Error(`${name} has ${count} bytes, and should have ${size}.`);
    return bytes;
}

/** @type {(size: number) => Promise<void>} */
async function loadEngine(size) {
    const wasmBinary = await download("engine.wasm", size);
    const start = /** @type {(settings: object) => Promise<Engine>} */ (Reflect.get(window, "startEngine"));
    engine = await start({wasmBinary});
}

/** @type {(name: string, bytes: Uint8Array) => void} */
function addPack(name, bytes) {
    const alignment = 16, block = engine._malloc(bytes.length + alignment);
    if (!block) throw new Error(`There is not enough memory for ${name}.`);
    const start = Math.ceil(block / alignment) * alignment;
    engine.HEAPU8.set(bytes, start);
    number("add_pack", name, start, bytes.length);
}

/** @type {(site: Site) => Promise<void>} */
async function load(site) {
    const packs = Object.entries(site.packs);
    progress.max = packs.reduce((sum, [, size]) => sum + size, site.engine);
    const downloads = Promise.all(packs.map(([name, size]) => download(name, size)));
    const [contents] = await Promise.all([downloads, loadEngine(site.engine)]);
    element("message").textContent = "Preparing the scene";
    progress.removeAttribute("value");
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // So that the message shows.
    packs.forEach(([name], index) => addPack(name, contents[index]));
    for (const assignment of site.overrides) number("add_override", assignment);
    fitCanvas();
    must("load", canvas.width, canvas.height, site.shaders);
    for (const [path, value] of Object.entries(site.values)) must("set", path, value);
    must("start", site.variant, site.time);
}

// ---- Controls

/** @type {(index: number) => void} */
function addSlider(index) {
    const [name, path, unit] = [0, 1, 2].map((which) => text("slider_text", index, which));
    const [min, max, step, isSwitch] = [0, 1, 2, 3].map((which) => number("slider_number", index, which));
    const row = document.createElement("label"), label = document.createElement("span");
    const input = document.createElement("input"), output = document.createElement("output");
    label.textContent = name;
    Object.assign(input, isSwitch ? {type: "checkbox"} : {type: "range", min, max, step: step || "any"});
    row.append(...(isSwitch ? [label, input] : [label, output, input]));
    input.id = row.htmlFor = `slider-${index}`;
    element("sliders").append(row);
    input.oninput = () => change("set", path, isSwitch ? Number(input.checked) : input.valueAsNumber);
    let shown = NaN;
    refreshers.push(() => {
        const value = number("get", path);
        if (value === shown) return;
        Object.assign(input, isSwitch ? {checked: value !== 0} : {value});
        output.textContent = `${Number(value.toPrecision(3))} ${unit}`;
        shown = value;
    });
}

/** @type {(pauses: boolean) => void} */
function pause(pauses) {
    isPaused = pauses;
    element("pause").textContent = pauses ? "Play" : "Pause";
}

/** @type {() => HTMLCanvasElement} */
function still() {
    const {width, height} = canvas, start = must("still");
    const texels = new Uint8ClampedArray(engine.HEAPU8.buffer, start, width * height * 4);
    const picture = Object.assign(document.createElement("canvas"), {width, height});
    const painter = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
    painter.putImageData(new ImageData(texels, width, height), 0, 0);
    return picture;
}

/** @type {(site: Site) => void} */
function addControls(site) {
    const roomForPanel = 900;
    for (let index = 0; index < number("slider_count"); index++) addSlider(index);
    element("pause").onclick = () => pause(!isPaused);
    element("home").onclick = () => change("press", KEYS.Home, true);
    element("save").onclick = () =>
        Object.assign(document.createElement("a"), {href: still().toDataURL(), download: `${site.title}.png`}).click();
    element("title").textContent = site.title;
    element("panel").toggleAttribute("open", innerWidth >= roomForPanel && refreshers.length > 0);
}

// ---- Mouse, touch and keys

/** @type {(at: {clientX: number, clientY: number}, button: number, notches: number) => void} */
function point(at, button, notches) {
    const box = canvas.getBoundingClientRect(), scale = canvas.width / box.width;
    change("point", (at.clientX - box.left) * scale, (at.clientY - box.top) * scale, button, notches);
}

// One finger is the left button. Two are the right button at their middle, and the wheel as they part.
function followPointers() {
    /** @type {Map<number, PointerEvent>} */
    const down = new Map();
    let button = NO_BUTTON, spread = 0;
    /** @type {(hasCountChanged: boolean) => void} */
    function follow(hasCountChanged) {
        const [a, b = a] = down.values();
        const before = spread;
        spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
        const isPinch = !hasCountChanged && before > 0 && spread > 0;
        const middle = {clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2};
        point(middle, button, isPinch ? Math.log(before / spread) / Math.log(ZOOM_PER_NOTCH) : 0);
    }
    canvas.onpointerdown = (event) => {
        if (down.size === 2) return;
        canvas.setPointerCapture(event.pointerId);
        down.set(event.pointerId, event);
        button = down.size === 2 || (event.shiftKey && event.button === LEFT_BUTTON) ? RIGHT_BUTTON : event.button;
        follow(true);
    };
    canvas.onpointermove = (event) => {
        if (!down.has(event.pointerId)) return;
        down.set(event.pointerId, event);
        follow(false);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
        if (!down.has(event.pointerId)) return;
        button = NO_BUTTON;
        follow(true);
        down.clear(); // The finger that is left would make the camera jump.
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        point(event, button, -event.deltaY / WHEEL_UNITS_PER_NOTCH[event.deltaMode]);
    }, {passive: false});
}

function followKeys() {
    /** @type {(key: number, isHeld: boolean) => void} */
    function press(key, isHeld) {
        heldKeys[isHeld ? "add" : "delete"](key);
        change("press", key, isHeld);
    }
    canvas.onkeydown = canvas.onkeyup = (event) => {
        const key = KEYS[event.key === "Shift" ? "ShiftLeft" : event.code], isDown = event.type === "keydown";
        if (isDown && (event.ctrlKey || event.metaKey || event.altKey)) return; // Those are the browser's.
        if (event.code === "Space" && isDown && !event.repeat) pause(!isPaused);
        if (key) press(key, isDown);
        if (key || event.code === "Space") event.preventDefault();
    };
    canvas.onblur = () => heldKeys.forEach((key) => press(key, false));
}

// ---- Frames

function fitCanvas() {
    const longestSide = 4096, greatestDensity = 2; // More costs much and shows little.
    const box = canvas.getBoundingClientRect();
    const scale = Math.min(devicePixelRatio, greatestDensity, longestSide / Math.max(box.width, box.height));
    const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * scale), 1));
    if (width === canvas.width && height === canvas.height) return scale;
    Object.assign(canvas, {width, height});
    framesOwed = SETTLING_FRAMES;
    return scale;
}

/** @type {(now: number, before: number) => void} Both are in milliseconds. */
function frame(now, before) {
    const scale = fitCanvas();
    if (!isPaused || framesOwed > 0 || heldKeys.size > 0) {
        must("frame", canvas.width, canvas.height, scale, Math.min((now - before) / 1000, LONGEST_FRAME), isPaused);
        refreshers.forEach((refresh) => refresh());
        framesOwed--;
    }
    requestAnimationFrame((next) => frame(next, now));
}

function watchContext() {
    canvas.addEventListener("webglcontextlost", () => {
        canvas.style.opacity = "0"; // The browser would paint it white.
        tell("The browser has reset the graphics. The scene will be back when they are.");
    });
    canvas.addEventListener("webglcontextrestored", () => {
        canvas.style.opacity = "";
        framesOwed = SETTLING_FRAMES;
        tell("");
    });
}

async function play() {
    checkBrowser();
    const site = /** @type {Site} */ (await (await request("site.json")).json());
    const wishes = new URLSearchParams(location.search);
    document.title = site.title;
    const {width, height} = site;
    if (width) Object.assign(canvas.style, {width: `${width}px`, height: "auto", aspectRatio: `${width} / ${height}`});
    await load(site);
    addControls(site);
    pause(wishes.has("paused") || matchMedia("(prefers-reduced-motion: reduce)").matches);
    followPointers();
    followKeys();
    watchContext();
    await new Promise(requestAnimationFrame).then((now) => frame(now, now));
    element("panel").hidden = wishes.has("bare");
    tell("");
    return {
        /** @type {(path: string) => number} */
        get: (path) => number("get", path),
        /** @type {(path: string, value: number | string) => void} */
        set: (path, value) => change("assign", `${path}=${value}`),
        isSettled: () => isPaused && framesOwed <= 0,
        pause,
        still,
    };
}

// For a page that embeds this one, and for the console. docs/web.md describes it.
const petrichor = play();
petrichor.catch(report);
addEventListener("error", (event) => report(event.error));
Object.assign(window, {petrichor});
