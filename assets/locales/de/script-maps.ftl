### Tiled and LDtk levels, and exports to the engine.

## Opening a level

format-tmx = Tiled-Karte (XML)
format-tmj = Tiled-Karte (JSON)
format-ldtk = LDtk-Projekt
map-kind = Karte
map-summary = Ein Tiled- oder LDtk-Level, wie die njin-Engine es lädt.
map-menu = Karte
map-canvas = Karte
map-make-platformer = Platformer-Szene anlegen
map-make-top-down = Top-down-Szene anlegen
map-show-shapes = Kollisionsformen anzeigen
map-show-objects = Objekte anzeigen
map-frame = Level einpassen
map-offer-title = Dieses Level spielen
map-offer = Trowel baut eine Szene darum, mit einer Vorlage je Objekttyp und Skripten für Spieler, Münzen, Gegner und dergleichen. Keine Datei wird ersetzt.
map-offer-nothing = Sobald das Level lädt, kannst du eine Szene darum anlegen.
map-played-by = Szenen, die es laden
map-scene-made = Geschrieben: { $files }
map-cannot-show = Dieses Level lädt nicht. { $cause }
map-object-count = { $count ->
        [one] 1 Objekt
       *[other] { $count } Objekte
    }
map-level = Level
map-size = Größe
map-layers = Ebenen
map-objects = Objekte
map-properties = Eigenschaften
map-solid = fest
map-name = Name
map-type = Typ
map-position = Position
scene-open-level = Ihr Level öffnen
scene-export-tiled = Als Tiled-Karte exportieren…

## A damaged level

map-not-a-map = Dies ist keine Tiled-Karte.
map-not-a-tileset = Dies ist kein Tiled-Tileset.
map-not-a-project = Dies ist kein LDtk-Projekt, oder es hat keine Level.
map-ends-early = Die Datei endet zu früh.
map-bad-xml = Dies ist kein gültiges XML: { $cause }
map-bad-value = `{ $key }` enthält nicht die Art Wert, die dorthin gehört.
map-bad-data = Die Kacheln der Ebene „{ $name }“ sind beschädigt.
map-wrong-count = Die Ebene „{ $name }“ enthält { $found } Zellen, ihre Größe verlangt aber { $expected }.
map-too-large = Das Level hat mehr als die erlaubten { $cells } Zellen oder { $tiles } Kacheln.
map-orientation = Die Engine kennt die Ausrichtung „{ $name }“ nicht.
map-no-such-level = Es gibt kein Level namens „{ $name }“. Das Projekt hat: { $known }
map-no-layers = Das Level „{ $name }“ hat keine Ebenen.
map-missing-tiles = { $path }, das Bild des Tilesets „{ $name }“, liegt nicht im Asset-Ordner. Die Engine ließe seine Kacheln weg; Trowel zeichnet Platzhalter.
map-missing-picture = { $path }, das Bild der Ebene „{ $name }“, liegt nicht im Asset-Ordner.
map-beyond-root = { $path } liegt außerhalb des Asset-Ordners. Mache einen Ordner zum Projekt, der diese Datei und das Level enthält.

## What the engine would ignore

map-ldtk-icons = Die Engine hat die eingebauten Symbole von LDtk nicht, daher bekommen Entitys mit einem solchen kein Sprite.
map-zstd = Die Ebene „{ $name }“ ist in der Engine leer, da sie Zstandard nicht entpacken kann. Wähle CSV, zlib oder gzip als Kachelebenenformat der Karte.
map-turned-tiles = Die Ebene „{ $name }“ hat gedrehte Kacheln, die die Engine ungedreht zeichnet.
map-stray-tiles = Die Ebene „{ $name }“ hat Kacheln aus einem Tileset, das die Engine nicht nutzen kann. Sie werden ausgelassen.
map-image-collection = Das Tileset „{ $name }“ ist eine Bildersammlung, die die Engine nicht nutzen kann. Fasse die Kacheln in einem Bild zusammen.
map-collision-editor = Die Engine ignoriert die Formen aus dem Kollisionseditor im Tileset „{ $name }“. Gib diesen Kacheln eine Eigenschaft `collision`, etwa slope_r oder one_way.
map-tile-offset = Die Engine ignoriert den Zeichenversatz des Tilesets „{ $name }“.
map-transparent-colour = Die Engine ignoriert die transparente Farbe des Tilesets „{ $name }“.
map-unknown-shape = Kachel { $tile } des Tilesets „{ $name }“ hat die unbekannte Form „{ $shape }“ und ist daher fest.
map-tile-size = „{ $name }“ hat Kacheln von { $tiles } auf einem Raster von { $grid }. Die Engine legt sie in ihrer eigenen Größe aus, daher verschieben sie sich.
map-tile-alpha = Die Engine ignoriert die Deckkraft einzelner Kacheln in der Ebene „{ $name }“.
map-parallax = Die Engine ignoriert die Parallaxe der Ebene „{ $name }“.
map-repeat = Die Engine wiederholt das Bild der Ebene „{ $name }“ nicht.
map-tint = Die Engine ignoriert die Tönung von „{ $name }“. Nur die einer Kachelebene selbst zählt.
map-object-opacity = Die Engine ignoriert die Deckkraft der Objektebene „{ $name }“.
map-layer-property = Die Engine ignoriert die Eigenschaft `{ $property }` der Ebene „{ $name }“. Sie liest nur den Boolean `solid` einer Kachel- oder Objektebene.
map-render-order = Die Engine ignoriert die Zeichenreihenfolge „{ $name }“.
map-background = Die Engine ignoriert die Hintergrundfarbe. An ihre Stelle tritt clear_color der Szene.
map-background-picture = Die Engine ignoriert das Hintergrundbild { $name }.
map-worlds = Die Engine liest die Level eines LDtk-Projekts mit mehreren Welten nicht.
map-object-template = Die Engine liest die Vorlage { $name } nicht, daher fehlt ihren Objekten, was sie von ihr bekämen. Löse sie in Tiled von der Vorlage.
map-object-text = Die Engine zeichnet den Text des Objekts „{ $name }“ nicht.
map-object-inherits = Das Objekt „{ $name }“ erbt in der Engine weder Klasse noch Eigenschaften von seiner Kachel. Setze sie am Objekt.
map-object-stray-tile = Die Kachel des Objekts „{ $name }“ stammt aus einem Tileset, das die Engine nicht nutzen kann.
map-object-stretched = Die Engine skaliert das Objekt „{ $name }“ nur nach seiner Breite.
map-object-skipped = Auf einer isometrischen Karte überspringt die Engine das Objekt „{ $name }“, weil es eine Ellipse oder gedreht ist.
map-solid-by-name = Die Ebene „{ $name }“ ist wegen ihres Namens fest, obwohl ihre Eigenschaft `solid` aus ist.
map-solid-scenery = Die Ebene „{ $name }“ blockiert in der Engine, weil ihr Name collision, collide, solid oder wall enthält. Ist sie nur Kulisse, benenne sie um.
map-solid-not-square = Die Ebene „{ $name }“ blockiert nichts: Nur orthogonale Karten haben Kachelkollision.
map-polygon-not-solid = Das Objekt „{ $name }“ blockiert nichts: Nur Rechtecke und Ellipsen bekommen einen Collider.
map-collider-not-turned = Das Objekt „{ $name }“ ist gedreht, sein Collider nicht.
map-field-taken = Die Eigenschaft `{ $property }` des Objekts „{ $name }“ wird ausgelassen, weil `self` ein eigenes Feld dieses Namens hat.
map-no-such-layer = solid_layers nennt „{ $name }“, aber das Level hat keine solche Ebene.
map-no-template = Keine Vorlage heißt „{ $name }“, daher sind die Objekte dieses Typs ({ $count }) nur Orte.
map-not-a-template = Die Entity „{ $name }“ ist keine Vorlage, daher erzeugen die Objekte dieses Typs ({ $count }) sie nicht. Setze bei ihr den Haken `template`.

## A scene as a Tiled map

map-nothing-to-export = Die Szene hat weder eine Tilemap noch eine Entity mit 2D-Transformation.
map-export-needs-picture = Eine Tiled-Karte braucht die Größe des Tilesets „{ $path }“, und dieses Bild lässt sich nicht laden.
map-export-bad-tile = Eine Karte verwendet Kachel { $tile }, die außerhalb von { $path } liegt.
map-export-fractional = Tiled nimmt für Kachelgröße, Rand und Abstand von { $path } nur ganze Pixel an.
map-picture-out-of-reach = Die Karte könnte von dort nicht auf { $path } verweisen. Exportiere sie auf dasselbe Laufwerk.
map-lost-templates = Vorlagen, die in der Szene bleiben: { $names }
map-lost-scenes = Die Entitys der anderen Szenen: { $names }
map-lost-parents = Die Verbindungen zu ihren Eltern: { $names }
map-lost-unplaced = Entitys ohne 2D-Transformation: { $names }
map-lost-settings = Die Einstellungen der Szene: { $names }
map-lost-layer-names = Die Namen dieser Ebenen, die sie in der Engine fest machen würden: { $names }
map-lost-tile-size = Das Raster dieser Karten, da Tiled eines für alle Ebenen hat. In der Engine stimmen sie, in Tiled sind sie verschoben: { $names }
map-lost-of-maps = Komponenten von Tilemaps: { $names }
map-lost-components = Komponenten, die der Builder des jeweiligen Typs hinzufügen muss: { $names }
map-lost-scale = Die Skalierung von: { $names }
map-lost-scripts = Das Anhängen von Skripten. Jedes Objekt nennt seines in der Eigenschaft `script`, damit der Host es anhängt: { $names }
map-lost-references = Verweise auf Entitys, die zu Objekt-IDs von Tiled werden: { $names }
map-lost-fields = Felder, die weder Zahl noch Text oder Boolean sind: { $names }

## A dialogue as the engine's dialog

format-njin-dialog = njin-Dialog
dialogue-to-njin = Als njin-Dialog exportieren…
njin-lost-conditions = Das Prüfen von Bedingungen. Sie werden als Text geschrieben und gelten alle, sofern der Host sie nicht prüft. In: { $names }
njin-lost-events = Das Ausführen von Cues, Aufrufen und Zuweisungen. Die einer Seite stehen für den Host gemeinsam in ihrem `event`. In: { $names }
njin-lost-timing = Indizes, Dauern und Pausen von Cues und Aufrufen. Alle lösen beim Öffnen der Seite aus. In: { $names }
njin-lost-variables = Variablen und ihre Startwerte, die der Host verwalten muss: { $names }
njin-lost-placeholders = Platzhalter, die die Engine wörtlich anzeigt: { $names }
njin-lost-lines = Die gemeinsame Seite von Textzeilen mit verschiedenen Bedingungen. Jede bekommt eine eigene. In: { $names }
njin-lost-nesting = Unteroptionen. Ihre Frage erscheint erneut auf einer eigenen Seite. In: { $names }
njin-lost-empty-pages = Entscheidungen und Events ohne Text bekommen eine leere Seite, die auf den Spieler wartet. In: { $names }
njin-lost-discarded = Anweisungen, die auch der Mortar-Compiler verwirft. In: { $names }
njin-lost-silent-nodes = Knoten ohne Text. Sprünge übergehen sie, und der Host kann dort nicht beginnen: { $names }
njin-lost-keys = Texte, die mit @ beginnen und die die Engine in ihren Sprachdateien nachschlägt. In: { $names }
njin-lost-wrapping = Der Umbruch langer Texte ohne Leerzeichen. Füge Zeilenumbrüche ein. In: { $names }

## Where the engine differs

scene-parent-3d = Die Engine kennt in 3D keine Eltern, dort würde diese Entity „{ $name }“ also nicht folgen. Gib ihr eine Position in der Welt oder bewege sie per Skript.
scene-parent-unplaced = Die Engine zerstört diese Entity, weil ihre Eltern-Entity „{ $name }“ keine 2D-Transformation hat.
script-wants-point2 = dies muss ein vec2 oder eine Tabelle von Zahlen sein
script-wants-point3 = dies muss ein vec3 oder eine Tabelle von Zahlen sein
script-lights-not-shown = die Engine nimmt mit höherem lights_max mehr Lichter an, Trowel zeigt aber nur die ersten { $limit }
script-model-draco = es ist mit Draco komprimiert, was Trowel nicht entpacken kann. Exportiere es ohne Kompression
script-model-extension = es braucht die glTF-Erweiterung { $name }, die Trowel fehlt. Exportiere es ohne sie
