"""Writes the notices of everything that is compiled into Trowel: licences.py TARGET OUT.txt"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_COMPILED = {"tests", "examples", "benches", "assets"}

INTRODUCTION = """\
Third-party notices for Trowel

Trowel contains the Rust standard library (MIT OR Apache-2.0, The Rust Project
Contributors) and the fonts and crates below. The crates are unmodified. The
source of each, including those under the Mozilla Public License 2.0, is at
https://crates.io/crates/NAME/VERSION.
"""

# Fonts that a crate embeds without a notice of their own.
MATERIAL_SYMBOLS = "Material Symbols, in egui_material_icons: Google"
CANTARELL = "Cantarell, in sctk-adwaita: 2009-2011 Understanding Limited, 2010-2011 Jakub Steiner"


def cargo(*arguments):
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=PROJECT, encoding="utf-8")


def read(path):
    return path.read_text(encoding="utf-8", errors="replace").strip()


def folder_of(crate):
    return Path(crate["manifest_path"]).parent


def label(crate):
    return f"{crate['name']} {crate['version']}"


def linked_crates(crates, target):
    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [crate for crate in crates if crate["source"] and (crate["name"], "v" + crate["version"]) in linked]


def own_notices(crate):
    folder = folder_of(crate)
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        is_beside_font = inside.parts[0] == "fonts" and path.suffix == ".txt"
        is_named_so = NOTICE.search(str(inside)) and path.suffix != ".rs" and inside.parts[0] not in NOT_COMPILED
        if (is_beside_font or is_named_so) and path.is_file():
            yield read(path)


def standard_notice(crate, crates):
    """For a crate that was published without its licence file."""
    offered = re.split(r" OR |/", crate["license"] or "")
    if "Apache-2.0" in offered:
        return read(PROJECT / "LICENSE-APACHE")
    if "MIT" in offered:
        return re.sub(r"Copyright \(c\).*", "Copyright (c) the authors of each crate", read(PROJECT / "LICENSE-MIT"))
    if offered in (["BSL-1.0"], ["MPL-2.0"]):
        # These name no holder, so one crate's copy is as good as another's.
        for other in crates:
            if other["license"] == crate["license"] and (text := next(own_notices(other), None)):
                return text
    sys.exit(f"{label(crate)} has no licence file, and no text is known for {crate['license']}")


def notices(target):
    """Yields who is covered, and by what text."""
    everything = json.loads(cargo("metadata", "--format-version", "1"))["packages"]
    crates = linked_crates(everything, target)

    fonts = PROJECT / "assets/fonts"
    for name, holder, licence in re.findall(r"^\| (`.*) \| (.*) \| `(.*)` \|$", read(fonts / "README.md"), re.MULTILINE):
        yield f"{name.replace('`', '')}: {holder}", read(fonts / licence)
    yield MATERIAL_SYMBOLS, read(fonts / "Apache-2.0.txt")
    if any(crate["name"] == "sctk-adwaita" for crate in crates):
        yield CANTARELL, read(fonts / "OFL.txt")

    # Lua comes in through a build script, and its notice ends its header.
    lua = next(folder_of(crate) for crate in everything if crate["name"] == "lua-src")
    header = read(next(lua.glob("lua-5.4.*/lua.h")))
    yield "Lua 5.4", "\n".join(re.findall(r"^\*(?: |$)(.*)", header[header.rindex("* Copyright") :], re.MULTILINE))

    for crate in crates:
        who = f"{label(crate)} ({crate['license']})"
        texts = list(own_notices(crate))
        if not texts and crate["authors"]:
            who += ": " + ", ".join(re.sub(r"\s*<.*>", "", author) for author in crate["authors"])
        for text in texts or [standard_notice(crate, crates)]:
            yield who, text


def main(target, output):
    covered, spelling = defaultdict(dict), {}
    for who, text in notices(target):
        covered[spelling.setdefault("".join(text.split()), text)][who] = None
    sections = ["\n".join(["=" * 79, *names, "-" * 79, text, ""]) for text, names in covered.items()]
    Path(output).write_text("\n".join([INTRODUCTION, *sections]), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
