-- When what a statement says takes effect, if it names a day: "I start in May", "I left last spring".
ALTER TABLE tiermem.statements ADD valid_from timestamptz;
