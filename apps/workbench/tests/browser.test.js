import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, before, describe, test } from "node:test";
import { chromium } from "playwright-core";
import { startBench } from "./bench.js";

const BROWSER = process.env.CHROMIUM ?? "/usr/bin/chromium";
const ODD_NAME = "<img src=x onerror=alert(1)> é's.txt";
const FILES = {
  "coast.toml": "# My map.\n[tiles]\ninput = 'set/coast.toml'\nsize = '20x12' # Small.\n",
  "island.toml": "[island]\nsize = 10\n",
  "kit.toml": "[tiles]\ninput = 'kit/island.toml'\nsize = '6x2x6'\n",
  "land.toml": "[terrain]\nsize = 65\n[cave]\nsize = 30\n",
  "walk.toml": "[forest]\ninput = 'woods.toml'\nchunks = '0,0'\n",
  "woods.toml": `[layer.trees]\nview = 60\n[layer.rocks]\nview = 30
    [area.a]\nlayers = { trees = "t", rocks = "r" }
    [stand.t]\ncount = 6\nkinds = ["fir"]\n[stand.r]\ncount = 9\nkinds = ["rock"]
    [kind.fir]\nshape = "cone"\n[kind.rock]\nshape = "rock"\nheight = 0.5`,
};

describe("the workbench in Chromium", { skip: !fs.existsSync(BROWSER) }, () => {
  let bench, browser, page;
  const faults = [];

  before(async () => {
    bench = await startBench();
    bench.copy("coast", "set");
    bench.copy("island", "kit");
    bench.copy("samples/dungeon.txt", ODD_NAME);
    Object.entries(FILES).forEach(([name, text]) => bench.write(name, text));
    browser = await chromium.launch({
      executablePath: BROWSER,
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-background-networking",
      ],
    });
    page = await browser.newPage({
      viewport: { width: 1100, height: 560 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    page.setDefaultTimeout(Number(process.env.HOLM_TEST_TIMEOUT_MS ?? 120_000));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) =>
      dialog.type() === "beforeunload" ? dialog.accept() : faults.push(dialog.message()),
    );
    page.on(
      "console",
      (line) =>
        line.type() === "error" && !/400|Abort/.test(line.text()) && faults.push(line.text()),
    );
  });
  afterEach(() => assert.deepEqual(faults.splice(0), []));
  after(async () => {
    await browser.close();
    await bench.stop();
  });

  const button = (name) => page.getByRole("button", { name, exact: true });
  const label = (name) => page.getByLabel(name, { exact: true });
  const field = (name) => page.locator(`[name="${name}"]`);
  const idle = () => page.locator('main[aria-busy="false"]').waitFor();
  const hash = async () => (await idle(), label("hash").textContent());
  const press = async (name) => (await button(name).click(), idle());
  const pixels = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((canvas) => canvas.toDataURL());

  async function open(name, tab) {
    await page.goto("about:blank");
    await page.goto(bench.url.href);
    await page
      .locator(".card")
      .filter({ has: page.getByText(name, { exact: true }) })
      .press("Enter");
    await idle();
    if (tab) {
      await press(tab);
    }
  }

  async function command() {
    await button("Copy command").click();
    await page.getByText(/^holm /).waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  }

  /** The map's cells, through the export dialog. */
  async function cells() {
    fs.rmSync(bench.file("out.csv"), { force: true });
    await button("Export").click();
    await label("Format").selectOption("map .csv");
    await label("File").fill("out.csv");
    await label("File").press("Enter");
    await page.locator("dialog").waitFor({ state: "detached" });
    return bench
      .read("out.csv")
      .trim()
      .split("\n")
      .filter(Boolean)
      .map((row) => row.split(","));
  }

  test("the gallery has the examples and the user's files, whose names stay text", async () => {
    await page.goto(bench.url.href);
    await page.locator(".card[data-hash]").first().waitFor();
    const names = await page.locator(".card b").allTextContents();
    for (const name of [
      "world",
      "planet",
      "coast.toml",
      "kit/island.toml",
      "set/tiles",
      ODD_NAME,
    ]) {
      assert.ok(names.includes(name), name);
    }
    await open(ODD_NAME);
    await field("overlap.n").fill("2");
    assert.equal(await hash(), bench.hashOf(await command()));
    assert.equal(await page.locator("img").count(), 0);
  });

  test("a change regenerates, with the command line's hash, and an error stands by its field", async () => {
    await open("island.toml");
    assert.equal(await hash(), bench.hashOf("holm island --size 10 --seed 1"));
    assert.equal(await field("island.houses").getAttribute("placeholder"), "3");
    await field("island.houses").fill("lots");
    await page
      .locator(".field", { has: field("island.houses") })
      .getByText(/"lots" is not a whole number/)
      .waitFor();
    await field("island.houses").fill("1");
    await label("Seed").fill("7");
    assert.equal(await hash(), bench.hashOf("holm island --size 10 --seed 7 --houses 1"));
    assert.equal(await hash(), bench.hashOf(await command()));
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  test("drawing is instanced, and a picture stands in for it", async () => {
    await open("kit.toml");
    const draws = async () => {
      await idle();
      await page.evaluate(
        () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
      );
      return Number(await page.locator(".stage").getAttribute("data-draws"));
    };
    await field("tiles.size").fill("40x1x40");
    assert.ok(
      (await draws()) > 1 && (await draws()) < 400,
      `${await draws()} draws for 1600 cells`,
    );
    await field("tiles.size").fill("4x1x4");
    await label("3D").uncheck();
    await idle();
    assert.equal(await page.locator(".picture").getAttribute("width"), "1280");
  });

  test("a sheet of seeds opens the one that is picked", async () => {
    await open("coast.toml", "Seeds");
    const hashes = await page
      .locator(".card")
      .evaluateAll((cards) => cards.map((card) => card.dataset.hash));
    assert.equal(new Set(hashes).size, 12);
    await press("Seed 5");
    assert.deepEqual(
      [await hash(), hashes[4]],
      Array(2).fill(bench.hashOf("holm run coast.toml --seed 5")),
    );
  });

  test("saving a tile set refreshes the view", async () => {
    await open("coast.toml");
    const [old, text] = [await hash(), bench.read("set/coast.toml")];
    bench.write("set/coast.toml", `${text}\n[[deny]]\ntile = "meadow"\nneighbour = "meadow"\n`);
    const changed = bench.hashOf("holm run coast.toml --seed 1");
    assert.notEqual(changed, old);
    await page.getByText(changed).waitFor();
    bench.write("set/coast.toml", "[[tile");
    await page
      .getByRole("alert")
      .getByText(/coast.toml:1/)
      .waitFor();
    bench.write("set/coast.toml", text);
    await page.getByText(old).waitFor();
  });

  test("export offers every format, and asks before it replaces a file", async () => {
    await open("land.toml");
    await label("Step").selectOption("terrain");
    await idle();
    bench.write("land-1-height.r16", "mine");
    await button("Export").click();
    assert.ok((await page.locator("dialog option").count()) > 40);
    await label("Format").selectOption("height .r16");
    await button("Write").click();
    await page.getByText("land-1-height.r16 is there already").waitFor();
    assert.equal(bench.read("land-1-height.r16"), "mine");
    await button("Write anyway").click();
    await page.getByText(/^Wrote/).waitFor();
    assert.equal(fs.statSync(bench.file("land-1-height.r16")).size, 65 * 65 * 2);
  });

  test("a recipe is saved with its comments, and not silently over a change on disk", async () => {
    bench.write("mine.toml", FILES["coast.toml"]);
    await open("mine.toml");
    await field("tiles.size").fill("9x9");
    await field("tiles.pin").fill("0,0=deep\n8,8=meadow");
    const shown = await hash();
    bench.write("mine.toml", `${FILES["coast.toml"]}# Later.\n`);
    await button("Save").click();
    await button("Write").click();
    await page.getByText("has changed on disk").waitFor();
    await button("Write anyway").click();
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.equal(
      bench.read("mine.toml"),
      `# My map.\n[tiles]\ninput = 'set/coast.toml'\nsize = "9x9" # Small.\npin = ["0,0=deep", "8,8=meadow"]\n# Later.\n`,
    );
    assert.equal(bench.hashOf("holm run mine.toml --seed 1"), shown);
    await open("dungeon");
    const example = await hash();
    await button("Save").click();
    await button("Write").click();
    await page.getByRole("heading", { name: "dungeon-recipe.toml" }).waitFor();
    assert.equal(bench.hashOf("holm run dungeon-recipe.toml --seed 1"), example);
  });

  test("a solve plays, pauses and steps, with its walkable region and its repairs", async () => {
    const status = () => page.locator(".bar output").textContent();
    /** The status at every frame. */
    const all = () =>
      label("Frame").evaluate((slider) =>
        Array.from({ length: Number(slider.max) + 1 }, (_, frame) => {
          slider.value = frame;
          slider.dispatchEvent(new Event("input"));
          return document.querySelector(".bar output").value;
        }),
      );
    await open("coast.toml", "Think");
    const [start, blank] = [await status(), await pixels(".picture")];
    await button("Step").click();
    assert.ok(parseInt(await status()) > parseInt(start));
    assert.notEqual(await pixels(".picture"), blank);
    await button("Play").click();
    await page.getByText(/^\d\d+ of 240/).waitFor();
    await button("Pause").click();
    await button("Play").waitFor();
    const frames = await all();
    assert.equal(frames.at(-1), "240 of 240 cells decided");
    assert.ok(frames.some((frame) => frame.includes("being repaired")));
    await open("island.toml", "Think");
    const patches = (await all()).map((frame) => Number(/(\d+) patches/.exec(frame)?.[1] ?? 0));
    assert.ok(new Set(patches).size > 5 && patches.at(-1) > 3 * patches[0]);
    for (const step of ["cave", "terrain"]) {
      await open("land.toml");
      await label("Step").selectOption(step);
      await press("Think");
      await page.getByText(/^Frame 1 of/).waitFor();
      const first = await pixels(".picture");
      await label("Frame").press("End");
      await page.getByText(/^Frame (\d+) of \1$/).waitFor();
      assert.notEqual(await pixels(".picture"), first);
    }
  });

  test("cells are chosen, banned, weighed, locked, re-rolled and undone", async () => {
    await open("coast.toml", "Build");
    const [first, original] = [await hash(), await cells()];
    const area = await page.locator(".picture").boundingBox();
    const side = Math.min(area.width / 20, area.height / 12);
    const point = (x, y) =>
      page.mouse.move(
        area.x + area.width / 2 + (x - 9.5) * side,
        area.y + area.height / 2 + (y - 5.5) * side,
      );
    const drag = async (from, to = from) => {
      await point(...from);
      await page.mouse.down();
      await point(...to);
      await page.mouse.up();
    };
    const possible = async (cell) => {
      await page.getByText(`possible at ${cell}`).waitFor();
      return page
        .locator(".tiles button")
        .evaluateAll((tiles) => tiles.map((tile) => tile.title.split(" ")[0]));
    };
    await drag([3, 4]);
    assert.ok((await possible("3,4")).includes("meadow"));
    await button("deep").click();
    await press("Choose");
    assert.equal((await cells())[4][3], "deep 0");
    await page.locator(".picture").press("ArrowRight");
    assert.ok(!(await possible("4,4")).includes("meadow"));
    await label("Tile").fill("meadow");
    await press("Choose");
    await page
      .locator(".panel")
      .getByText(/No map obeys/)
      .waitFor();
    await label("Tile").fill("deep");
    await press("Ban");
    assert.notEqual((await cells())[4][4], "deep 0");

    await drag([10, 0], [12, 11]);
    await press("Lock");
    const before = await cells();
    await drag([8, 0], [19, 11]);
    await press("Re-roll");
    const after = await cells();
    const kept = (rows) => rows.map((row) => [row.slice(0, 8), row.slice(10, 13)]);
    assert.deepEqual(kept(after), kept(before));
    assert.notDeepEqual(after, before);

    await label("Tile").fill("wood*");
    await label("Weight factor").fill("0");
    await label("A drag").selectOption("weighs");
    await drag([13, 0], [19, 11]);
    await page.getByText("weight 13,0:19,11").waitFor();
    await label("Tile").fill("meadow");
    await label("A drag").selectOption("pins");
    await drag([17, 9], [18, 10]);
    await page.getByText("pin 17,9:18,10").waitFor();
    assert.match((await cells())[10].slice(17, 19).join(), /^meadow \d,meadow \d$/);
    assert.equal(await hash(), bench.hashOf(await command()));
    for (let edits = 6; edits > 0; --edits) {
      await press("Undo");
    }
    assert.deepEqual([await hash(), await cells()], [first, original]);
  });

  test("saved edits keep their seed and their locks, and a bad value is not saved", async () => {
    await open("coast.toml", "Build");
    await label("Seed").fill("7");
    await idle();
    await label("Tile").fill("deep");
    await press("Choose");
    await press("Lock");
    const shown = await hash();
    await field("tiles.order").selectOption("fewest");
    await field("tiles.budget").fill("lots");
    await button("Save").click();
    await label("File").fill("built.toml");
    await button("Write").click();
    await page
      .locator("dialog")
      .getByText(/not a whole number/)
      .waitFor();
    await button("Cancel").click();
    await field("tiles.budget").fill("");
    await button("Save").click();
    await label("File").fill("built.toml");
    await button("Write").click();
    await page.getByRole("heading", { name: "built.toml" }).waitFor();
    await open("built.toml");
    assert.deepEqual([await hash(), bench.hashOf("holm run built.toml")], [shown, shown]);
    assert.match(bench.read("built.toml"), /lock = "0,0"/);
    bench.hashOf("holm run built.toml --set tiles.size=9");
  });

  test("a kit's cell is picked in three dimensions", async () => {
    await open("kit.toml", "Build");
    await page.locator(".stage").click();
    assert.match(await label("Cells").inputValue(), /^[23],0,[23]$/);
    const before = await cells();
    await label("Cells").fill("0,0,0:5,1,2");
    await press("Re-roll");
    const after = await cells();
    assert.deepEqual(after.slice(3, 6), before.slice(3, 6));
    assert.notDeepEqual(after, before);
  });

  test("a face lights up those that fit it, and findings show on the pieces", async () => {
    bench.write(
      "odd.toml",
      [
        ["a", "x", "y"],
        ["b", "y", "x"],
        ["lone", "q", "x"],
      ]
        .map(
          ([name, east, west]) =>
            `[[tile]]\nname = "${name}"\nimage = "set/tiles/deep.png"\nturn = false\nmirror = false\nsockets = { east = "${east}", west = "${west}", sides = "n" }\n`,
        )
        .join(""),
    );
    await open("odd.toml", "Kit");
    const lit = () =>
      page
        .locator("button.fits")
        .evaluateAll((faces) =>
          faces.map((face) => `${face.closest("article").ariaLabel} ${face.textContent}`),
        );
    await label("a").getByRole("button", { name: "east" }).hover();
    assert.deepEqual(await lit(), ["b west", "lone west"]);
    await label("b").getByRole("button", { name: "east" }).focus();
    assert.deepEqual(await lit(), ["a west"]);
    assert.match(await label("lone").locator(".finding").first().textContent(), /east/);
    assert.equal(await label("a").locator(".finding.error").count(), 0);
  });

  test("the forest streams through a race and a long run, in flat memory", async () => {
    await open("walk.toml", "Walk");
    const figure = async (name) =>
      Number(await page.locator("tr", { hasText: name }).locator("td").textContent());
    const hold = async (until) => {
      await page.locator(".stage").focus();
      await Promise.all(["ArrowLeft", "ArrowRight"].map((key) => page.keyboard.down(key)));
      await until();
      await Promise.all(["ArrowLeft", "ArrowRight"].map((key) => page.keyboard.up(key)));
    };
    const reach = (metres) =>
      page.waitForFunction(
        (far) =>
          [...document.querySelectorAll("tr")].some(
            (row) => row.textContent.startsWith("From") && Number(row.lastChild.textContent) > far,
          ),
        metres,
      );
    await page.getByRole("cell", { name: "done" }).waitFor();
    assert.ok((await figure("trees, 60 m")) > 20 && (await figure("rocks, 30 m")) > 9);
    const plain = await page.locator(".stage").screenshot();
    await label("Colour by view distance").check();
    assert.notDeepEqual(await page.locator(".stage").screenshot(), plain);

    await label("Edge, m").fill("25");
    await page.locator(".stage").press("Space");
    await hold(() => page.getByText("The way is marked. Marks: 2.").waitFor());
    await button("Run it").click();
    await hold(() => page.getByText(/^Finished in \d/).waitFor());

    await label("Speed, m/s").fill("400");
    const samples = [];
    const session = await page.context().newCDPSession(page);
    for (const metres of [800, 4000]) {
      await hold(() => reach(metres));
      await page.getByRole("cell", { name: "done" }).waitFor();
      await session.send("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize = 0 } = await session.send("Runtime.getHeapUsage");
      samples.push({
        bytes: usedSize + backingStorageSize,
        objects: await figure("Meshes and textures"),
      });
    }
    assert.ok(
      samples[1].objects < 60 && samples[1].bytes < samples[0].bytes + 3e6,
      JSON.stringify(samples),
    );
  });
});
