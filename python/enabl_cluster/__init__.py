"""Runs the shards of `enabl explore` and `enabl sweep` on a Dask cluster, and merges them."""

from .jobs import Cluster, local_client
from .shard import ShardError

__all__ = ["Cluster", "ShardError", "local_client"]
