"""Building the Windows installer on Linux, and trying it under Wine."""
