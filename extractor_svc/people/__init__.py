"""Says whom the findings of either extractor are about."""
