-- These files are read once, so looking for repeats in them would cost more than it saves.
COPY (SELECT *, a // {span} AS part FROM ({query})) TO $folder (
    FORMAT parquet, PARTITION_BY (part), COMPRESSION lz4, ROW_GROUP_SIZE 60_000, DICTIONARY_SIZE_LIMIT 0,
    WRITE_BLOOM_FILTER false
)
