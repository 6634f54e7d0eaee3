"""Records in, numbers out. Nothing here touches a network, a database, a file or a clock."""
