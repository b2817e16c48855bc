"""The maths: frames in, frames and dataclasses out. No Discord, SQL, network, clock or drawing."""
