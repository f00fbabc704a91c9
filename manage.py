#!/usr/bin/env python3
from ginrummy.console import main

if __name__ == "__main__":
    main()
