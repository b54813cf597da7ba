#!/bin/sh
echo farewell >>"$HOME/ledger"
