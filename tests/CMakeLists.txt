spvlift_add_subfolders()
