"""What any program needs: errors, text, files, the network, threads, settings and language."""
