"""The Lark grammars, one file a syntax."""
