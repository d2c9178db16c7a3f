// In C++, "and", "or", "not" and the rest are part of the language.
