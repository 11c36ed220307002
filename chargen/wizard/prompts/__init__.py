"""Ways of prompting. This package is the only importer of questionary and prompt_toolkit."""
