"""Write the page, with the engine inside it, as a folder for any web host.

    python hosting/build.py [FOLDER]

Every file but those at the top has its content's hash in its path. So
a browser never mixes two releases, whatever it or the host has cached.
"""

import io
import json
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from engine import HERE, files_under, notices, programs, tables
from PIL import Image, ImageDraw

from cribopt._rules.variant import SIX_CARD, TABLES
from cribopt._web.facts import facts
from cribopt._web.guard import POLICY
from cribopt._web.server import PAGE

WORKER, MANIFEST, NOTICES = "service-worker.js", "manifest.json", "notices.txt"
OPENING = "const RELEASE = "
ICON_SIZES = (180, 192, 512)
GREEN = "#17503d"


def fingerprint(*contents):
    return sha256(b"".join(contents)).hexdigest()[:12]


def listed(path, content):
    integrity = f"sha256-{b64encode(sha256(content).digest()).decode()}"
    return {"path": path, "size": len(content), "integrity": integrity}


def icon(size):
    """Two pegs in a board, inside the circle that a phone may crop it to."""
    picture = Image.new("RGB", (1600, 1600), GREEN)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((360, 860, 1240, 1170), 90, "#d9ab6c")
    for x in (520, 707, 893, 1080):
        pen.ellipse((x - 45, 970, x + 45, 1060), "#5a3a1a")
    for x, top, colour in ((520, 640, "#f7f3ea"), (1080, 520, "#e4574a")):
        pen.polygon([(x - 80, top), (x + 80, top), (x + 28, 1020), (x - 28, 1020)], colour)
        pen.ellipse((x - 98, top - 110, x + 98, top + 86), colour)
    saved = io.BytesIO()
    picture.resize((size, size), Image.Resampling.LANCZOS).save(saved, "png", optimize=True)
    return saved.getvalue()


def index(html, app):
    # A meta tag cannot name frame ancestors, and trusted types would forbid starting a worker.
    rules = [rule for rule in POLICY.split("; ") if not rule.startswith(("frame", "require"))]
    policy = "; ".join([*rules, "worker-src 'self'", "manifest-src 'self'"])
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<link rel="manifest" href="{MANIFEST}">\n'
        f'<link rel="apple-touch-icon" href="{app}/icon-180.png">\n'
    )
    moved = re.sub(r'(href|src)="(?!#)', rf'\1="{app}/', html)
    return moved.replace("<title>", f"{head}<title>", 1)


def for_old_browsers(page):
    sheets = {name: content.decode() for name, content in page.items() if name.endswith(".css")}
    written = subprocess.check_output(
        ["node", HERE / "styles.mjs"], input=json.dumps(sheets).encode()
    )
    return page | {name: text.encode() for name, text in json.loads(written).items()}


def manifest(app):
    icons = [
        {"src": f"{app}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in ICON_SIZES[1:]
    ]
    names = {"name": "cribopt", "description": "Cribbage advice, games and drills"}
    look = {"display": "standalone", "theme_color": GREEN, "background_color": GREEN}
    return json.dumps(names | look | {"start_url": ".", "icons": icons}, indent=1)


def site_files(engine):
    """Each file of the site by its path, given the engine's by their names."""
    # Some hosts do not know the type of .mjs, and a browser then refuses the module.
    paths = {
        name: f"engine/{fingerprint(engine[name])}-{name}".replace(".mjs", ".js") for name in engine
    }
    parts = {name: listed(paths[name], content) for name, content in engine.items()}
    known = facts() | {"parts": parts}
    known["engine"] += f"-{fingerprint(engine['cribopt.zip'])}"
    page = for_old_browsers(files_under(PAGE))
    page |= {f"icon-{size}.png": icon(size) for size in ICON_SIZES}
    page["facts.json"] = json.dumps(known).encode()
    app = f"app-{fingerprint(*page.values())}"
    files = {
        "index.html": index(page.pop("index.html").decode(), app).encode(),
        MANIFEST: manifest(app).encode(),
        NOTICES: notices().encode(),
        **{f"{app}/{name}": content for name, content in page.items()},
    }
    listing = [listed(*each) for each in files.items()]
    release = {"name": fingerprint(*files.values()), "page": listing, "parts": parts}
    release["optional"] = [table.title for table in TABLES if table != SIX_CARD]
    files[WORKER] = f"{OPENING}{json.dumps(release)};\n\n".encode() + (HERE / WORKER).read_bytes()
    return files | {paths[name]: content for name, content in engine.items()}


def write(files, folder):
    """Of an earlier build's folder, only that build's own files are replaced."""
    is_a_build = (folder / WORKER).is_file() and (folder / WORKER).read_bytes().startswith(
        OPENING.encode()
    )
    if folder.exists() and any(folder.iterdir()) and not is_a_build:
        sys.exit(f"{folder} holds something else. Name an empty folder.")
    for old in (*folder.glob("app-" + "[0-9a-f]" * 12), *folder.glob("engine")):
        shutil.rmtree(old)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def main(folder="site"):
    with TemporaryDirectory() as scratch:
        files = site_files(programs(Path(scratch)) | tables(Path(scratch)))
    write(files, Path(folder))
    print(f"Wrote {folder}, which is {sum(map(len, files.values())) / 1e6:.1f} MB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
