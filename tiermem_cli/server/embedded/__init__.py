"""The stores that `tiermem up` runs for itself: PostgreSQL, Redis and Milvus Lite, each on a private unix socket.

Open a data folder, enter a `Supervisor` on it, and call `start_stores`. What was started stops when the blocks
end, and also when this process is killed.
"""

from tiermem_cli.server.embedded.data_folder import DataFolder, open_data_folder
from tiermem_cli.server.embedded.errors import StartError
from tiermem_cli.server.embedded.stores import Stores, start_stores
from tiermem_cli.server.embedded.supervisor import Child, Supervisor

__all__ = ["Child", "DataFolder", "StartError", "Stores", "Supervisor", "open_data_folder", "start_stores"]
