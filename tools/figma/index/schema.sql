CREATE TABLE files (
    id TEXT PRIMARY KEY,    -- Figma's key, or a name of our own where that is unknown
    name TEXT NOT NULL,
    source TEXT NOT NULL,   -- plugin, rest or saved
    updated REAL NOT NULL
);

-- Layers, and the components, styles and variables that they refer to. Kept narrow, for fast filters.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY, -- the high bits hold the tier, so matches come out with the likeliest first
    file TEXT NOT NULL,
    role TEXT NOT NULL,     -- layer, or the REST table that it is from
    node TEXT NOT NULL,
    parent TEXT,
    position INTEGER NOT NULL,
    page TEXT,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    name_words TEXT NOT NULL,
    text TEXT NOT NULL,
    link TEXT,              -- an instance's component; a style's key
    shell INTEGER NOT NULL, -- a large container of which only the name and the children are known
    digest BLOB NOT NULL,
    UNIQUE (file, role, node)
);
CREATE INDEX entries_by_parent ON entries (file, parent, position);
CREATE INDEX entries_by_name ON entries (name_words);
CREATE INDEX pages ON entries (type) WHERE type = 'CANVAS';
CREATE INDEX entries_by_link ON entries (file, link) WHERE link IS NOT NULL;

CREATE TABLE bodies (id INTEGER PRIMARY KEY, json BLOB NOT NULL); -- REST's JSON, without children
CREATE TABLE summaries (id INTEGER PRIMARY KEY, summary TEXT NOT NULL);
CREATE TABLE meanings (summary TEXT PRIMARY KEY, vector BLOB NOT NULL);

-- words.py has split and folded these already, so the tokenizer only splits at spaces.
CREATE VIRTUAL TABLE words USING fts5 (name, text, about, inside, tokenize = 'ascii', prefix = '1 2', columnsize = 0);
