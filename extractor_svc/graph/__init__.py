"""The graph projection: people, relationships and active facts, kept in Neo4j."""
