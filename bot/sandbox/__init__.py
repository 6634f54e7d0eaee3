"""Stand-ins for every outside site, on loopback, playing a simulated or an imported season."""
