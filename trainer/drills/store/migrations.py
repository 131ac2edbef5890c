"""The numbered steps from an empty file to today's schema.

A database's ``user_version`` is the number of steps that it has taken. A new file takes them all,
so they are always exercised. Never edit a released step: add another.
"""

APPLICATION_ID = int.from_bytes(b"BidT")

_1_SETS = """
CREATE TABLE sets (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    system TEXT NOT NULL,
    opponents TEXT NOT NULL,
    title TEXT NOT NULL,
    introduction TEXT NOT NULL,
    exam INTEGER NOT NULL
);
CREATE TABLE problems (
    set_number INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,
    place INTEGER NOT NULL,
    id TEXT NOT NULL,
    deal TEXT NOT NULL,
    dealer TEXT NOT NULL,
    vul TEXT NOT NULL,
    seat TEXT NOT NULL,
    kind TEXT NOT NULL,
    auction TEXT NOT NULL,
    key INTEGER,
    definition TEXT NOT NULL,
    fixed TEXT NOT NULL,
    remarks TEXT NOT NULL,
    asks TEXT NOT NULL,
    commentary TEXT NOT NULL,
    label TEXT NOT NULL,
    players TEXT NOT NULL,
    PRIMARY KEY (set_number, place)
);
"""

# Answers name their set and problem by id and not by reference: history outlives a deleted set.
_2_ANSWERS = """
CREATE TABLE students (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE
);
CREATE TABLE answers (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    student_number INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    at TEXT NOT NULL,
    day TEXT NOT NULL,
    system TEXT NOT NULL,
    definition TEXT NOT NULL,
    definition_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    given TEXT NOT NULL,
    expected TEXT NOT NULL,
    mark TEXT NOT NULL,
    hinted INTEGER NOT NULL,
    exam INTEGER NOT NULL,
    hand TEXT NOT NULL,
    auction TEXT NOT NULL,
    dealer TEXT NOT NULL,
    vulnerability TEXT NOT NULL,
    set_id TEXT NOT NULL,
    problem_id TEXT NOT NULL
);
CREATE INDEX answers_by_day ON answers (student_number, system, day, mark);
CREATE INDEX answers_by_definition ON answers (student_number, system, definition, mark);
CREATE INDEX answers_by_set ON answers (student_number, set_id, problem_id, mark);
"""

_3_MEMORIES = """
CREATE TABLE memories (
    student_number INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    system TEXT NOT NULL,
    definition TEXT NOT NULL,
    definition_name TEXT NOT NULL,
    state INTEGER NOT NULL,
    step INTEGER,
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    due TEXT NOT NULL,
    last_review TEXT NOT NULL,
    PRIMARY KEY (student_number, system, definition)
);
"""

_4_STRICT_SETS = "ALTER TABLE sets ADD COLUMN strict INTEGER NOT NULL DEFAULT 0;"

_5_CUES_AND_MATCHES = """
ALTER TABLE problems ADD COLUMN cues TEXT NOT NULL DEFAULT '[]';
ALTER TABLE problems ADD COLUMN match TEXT NOT NULL DEFAULT '[]';
"""

# Where the file was when it was last opened, and before that if a system was left there.
_6_HOMES = "CREATE TABLE homes (folder BLOB NOT NULL);"

# Numbers are never used twice, since work in another thread may still hold a deleted row's.
_7_CLASSES = """
CREATE TABLE classes (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    folder BLOB NOT NULL
);
CREATE TABLE members (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    class_number INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    maybe INTEGER REFERENCES members ON DELETE SET NULL
);
CREATE TABLE spellings (
    class_number INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    spelling TEXT NOT NULL,
    member_number INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    PRIMARY KEY (class_number, spelling)
);
CREATE TABLE homework (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    class_number INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    set_id TEXT NOT NULL,
    title TEXT NOT NULL,
    system TEXT NOT NULL,
    opponents TEXT NOT NULL,
    boards INTEGER NOT NULL,
    set_on TEXT NOT NULL,
    due TEXT NOT NULL,
    member_number INTEGER REFERENCES members ON DELETE CASCADE,
    UNIQUE (class_number, set_id)
);
CREATE TABLE questions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    homework_number INTEGER NOT NULL REFERENCES homework ON DELETE CASCADE,
    hand TEXT NOT NULL,
    dealer TEXT NOT NULL,
    vulnerability TEXT NOT NULL,
    auction TEXT NOT NULL,
    kind TEXT NOT NULL,
    expected TEXT NOT NULL,
    definition TEXT NOT NULL,
    definition_name TEXT NOT NULL,
    problem_id TEXT NOT NULL,
    topic TEXT
);
CREATE INDEX questions_by_homework ON questions (homework_number);
CREATE TABLE handed_in (
    member_number INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    question_number INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    id TEXT NOT NULL,
    at TEXT NOT NULL,
    given TEXT NOT NULL,
    mark TEXT NOT NULL,
    hinted INTEGER NOT NULL,
    is_first INTEGER NOT NULL,
    PRIMARY KEY (member_number, question_number, id)
) WITHOUT ROWID;
CREATE INDEX handed_in_by_question ON handed_in (question_number);
CREATE TABLE costs (
    question_number INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    given TEXT NOT NULL,
    imps REAL,
    PRIMARY KEY (question_number, given)
);
CREATE TABLE files_seen (
    class_number INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (class_number, fingerprint)
) WITHOUT ROWID;
"""

_8_PLACES = """
CREATE TABLE places (
    student_number INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    system TEXT NOT NULL,
    lesson TEXT NOT NULL,
    stage TEXT NOT NULL,
    at TEXT NOT NULL,
    check_right INTEGER NOT NULL,
    check_asked INTEGER NOT NULL,
    PRIMARY KEY (student_number, system, lesson)
);
"""

_9_LESSON_PAGES = "ALTER TABLE sets ADD COLUMN page TEXT NOT NULL DEFAULT '';"

# A loss with no figure is one that could not be worked out.
_10_LOSSES = """
CREATE TABLE losses (
    answer_number INTEGER PRIMARY KEY REFERENCES answers ON DELETE CASCADE,
    imps REAL
);
"""

STEPS = (
    _1_SETS,
    _2_ANSWERS,
    _3_MEMORIES,
    _4_STRICT_SETS,
    _5_CUES_AND_MATCHES,
    _6_HOMES,
    _7_CLASSES,
    _8_PLACES,
    _9_LESSON_PAGES,
    _10_LOSSES,
)
