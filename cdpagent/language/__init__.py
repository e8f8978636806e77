"""Words in and words out: parsing, spoken forms and replies. `en` holds the words."""
