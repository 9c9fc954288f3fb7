<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" version="2.20">
	<Catalog uuid="d7dfae83-40a3-596f-a1ca-5e3e13a38f43">
		<Properties>
			<Name>Сорта</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Сорта деревьев</v8:content></v8:item></Synonym>
		</Properties>
	</Catalog>
</MetaDataObject>
