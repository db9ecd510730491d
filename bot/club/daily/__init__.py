"""The daily: five chosen deals, each played alone against a computer that treats everyone alike."""
