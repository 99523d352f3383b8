// Draws a turning model in three.js as `petrichor bench --plain` does: lit by a panorama, and tone-mapped.
"use strict";

/**
 * @typedef {object} Work
 * @property {string} model
 * @property {string} panorama
 * @property {number[]} position Of the camera.
 * @property {number[]} target The middle of the model.
 * @property {number} fov In degrees.
 * @property {number} frames
 */

/**
 * Gives the time of each finished frame, in milliseconds.
 * @param {Work} work
 * @returns {Promise<number[]>}
 */
async function timeFrames(work) { // eslint-disable-line no-unused-vars
    const turnInDegrees = 3;
    const modules = ["three", "three/loaders/GLTFLoader.js", "three/loaders/HDRLoader.js"];
    const [three, { GLTFLoader }, { HDRLoader }] = await Promise.all(modules.map((name) => import(name)));
    const renderer = new three.WebGLRenderer({ alpha: true, preserveDrawingBuffer: true });
    renderer.setSize(innerWidth, innerHeight);
    renderer.toneMapping = three.NeutralToneMapping;
    document.body.append(renderer.domElement);

    const scene = new three.Scene(), table = new three.Group();
    scene.environment = await new HDRLoader().loadAsync(work.panorama);
    scene.environment.mapping = three.EquirectangularReflectionMapping;
    const model = (await new GLTFLoader().loadAsync(work.model)).scene;
    model.position.sub(table.position.fromArray(work.target));
    scene.add(table.add(model));

    const eye = new three.Vector3().fromArray(work.position), distance = eye.distanceTo(table.position);
    const camera = new three.PerspectiveCamera(work.fov, innerWidth / innerHeight, distance / 10, distance * 2);
    camera.position.copy(eye);
    camera.lookAt(table.position);

    const gl = renderer.getContext(), times = [];
    for (let frame = 0; frame < work.frames; frame++) {
        const start = performance.now();
        table.rotation.y = three.MathUtils.degToRad(frame * turnInDegrees);
        renderer.render(scene, camera);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); // Waits for the frame.
        times.push(performance.now() - start);
    }
    return times;
}
